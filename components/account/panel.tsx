import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';

/** The one card of a sign-in page. */
export function Panel({ title, text, children }: { title: string; text?: string; children: ReactNode }): ReactNode {
  return (
    <Card className="mx-auto grid max-w-md grid-cols-1 gap-5 sm:mt-6 sm:p-8">
      <div>
        <h1 className="title">{title}</h1>
        {text && <p className="text-muted mt-2">{text}</p>}
      </div>
      {children}
    </Card>
  );
}

export function Divider({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="text-muted before:bg-line after:bg-line flex items-center gap-3 text-sm before:h-px before:flex-1 after:h-px after:flex-1">
      {children}
    </p>
  );
}
