import type { ReactNode } from 'react';

/** The least that a prerendered page can be, and so the fastest that Next serves. */
export default function Page(): ReactNode {
  return <h1>Winter drop</h1>;
}
