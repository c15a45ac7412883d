import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';

interface Props {
  title: ReactNode;
  /** A line under the title. */
  text?: ReactNode;
  back?: { href: string; label: string };
  /** The page's buttons. */
  children?: ReactNode;
}

export function PageHeader({ title, text, back, children }: Props): ReactNode {
  return (
    <header className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
      <div className="min-w-0">
        {back && (
          <Link href={back.href} className="text-muted hover:text-ink mb-1 inline-block py-1 text-sm">
            <span aria-hidden>← </span>
            {back.label}
          </Link>
        )}
        <h1 className="flex flex-wrap items-center gap-3 text-2xl font-bold tracking-tight wrap-anywhere">{title}</h1>
        {text && <div className="text-muted mt-1 max-w-3xl text-sm">{text}</div>}
      </div>
      {children && <div className="flex flex-wrap items-center gap-2">{children}</div>}
    </header>
  );
}
