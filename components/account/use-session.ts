import { useQuery } from '@tanstack/react-query';
import type { SessionAccount } from '@/lib/domain/session';

async function fetchSession(): Promise<SessionAccount | null> {
  const response = await fetch('/api/session');
  if (!response.ok) throw new Error(`The session answered ${response.status}`);
  return ((await response.json()) as { account: SessionAccount | null }).account;
}

/** Who is signed in: null for nobody, undefined until known. Pages are the same for everyone, so the browser asks. */
export function useSession(): SessionAccount | null | undefined {
  return useQuery({ queryKey: ['session'], queryFn: fetchSession, staleTime: 5000, retry: 10 }).data;
}
