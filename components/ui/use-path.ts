import { usePathname } from 'next/navigation';
import { withoutLocale } from '@/lib/domain/locale';

/** The page's path without its language, which is the same on the server, behind the rewrite, and in the browser. */
export function usePath(): string {
  return withoutLocale(usePathname());
}
