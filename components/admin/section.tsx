import type { ReactNode } from 'react';

/** A titled part of a page, without a box of its own: for tables and figures, which have theirs. */
export function Section({ title, text, children }: { title: string; text?: string; children: ReactNode }): ReactNode {
  return (
    <section className="grid grid-cols-1 gap-3">
      <div>
        <h2 className="text-lg font-semibold tracking-tight">{title}</h2>
        {text && <p className="text-muted mt-0.5 max-w-3xl text-sm">{text}</p>}
      </div>
      {children}
    </section>
  );
}
