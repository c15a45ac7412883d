import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';

interface Props {
  label: string;
  tabs: { href: string; label: string; current: boolean }[];
}

/** Links between the views of one page. */
export function Tabs({ label, tabs }: Props): ReactNode {
  return (
    <nav aria-label={label} className="border-line relative flex gap-5 overflow-x-auto border-b text-sm font-medium">
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          aria-current={tab.current ? 'page' : undefined}
          className="text-muted hover:text-ink aria-[current]:border-ink aria-[current]:text-ink border-b-2 border-transparent py-2.5 whitespace-nowrap -outline-offset-2"
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
