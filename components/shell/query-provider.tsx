'use client';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';

// Jittered, so that a crowd that failed together does not come back together.
const retryDelay = (failures: number): number => Math.min(1000 * 2 ** failures, 15_000) * (0.5 + Math.random());

export function QueryProvider({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(() => new QueryClient({ defaultOptions: { queries: { retryDelay } } }));
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>;
}
