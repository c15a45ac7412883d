import { useQuery } from '@tanstack/react-query';
import { request, valueOf } from '@/components/shell/request';
import type { SessionAccount } from '@/lib/domain/session';

async function fetchSession(): Promise<SessionAccount | null> {
  return valueOf(await request<{ account: SessionAccount | null }>('GET', '/api/session')).account;
}

/** Who is signed in: null for nobody, undefined until known. Pages are the same for everyone, so the browser asks. */
export function useSession(): SessionAccount | null | undefined {
  return useQuery({ queryKey: ['session'], queryFn: fetchSession, staleTime: 5000, retry: 10 }).data;
}
