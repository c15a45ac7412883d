'use client';
import { useLinkStatus } from 'next/link';
import type { ReactNode } from 'react';

/** A bar across the top while a link's page loads. A loading page in its place would turn every 404 into a 200. */
export function LinkProgress(): ReactNode {
  if (!useLinkStatus().pending) return null;
  return (
    <span className="bg-accent fixed top-0 left-0 z-50 h-1 w-11/12 transition-[width] duration-[4s] ease-out starting:w-0" />
  );
}
