'use client';
import { useRouter } from 'next/navigation';
import { useEffect, useTransition } from 'react';

const EVERY_MS = 3000;

/** Loads the page's figures again while it is in view, one load at a time. */
export function KeepFresh(): null {
  const router = useRouter();
  const [loading, startLoading] = useTransition();
  useEffect(() => {
    if (loading) return;
    const timer = setInterval(() => {
      if (!document.hidden) startLoading(() => router.refresh());
    }, EVERY_MS);
    return () => clearInterval(timer);
  }, [router, loading]);
  return null;
}
