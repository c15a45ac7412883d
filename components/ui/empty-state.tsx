import type { ReactNode } from 'react';

interface Props {
  as?: 'h1' | 'h2';
  title: string;
  text?: string;
  /** What to do next. */
  children?: ReactNode;
}

export function EmptyState({ as: Heading = 'h2', title, text, children }: Props): ReactNode {
  return (
    <div className="mx-auto max-w-md py-16 text-center">
      <Heading className={Heading === 'h1' ? 'title' : 'text-lg font-semibold'}>{title}</Heading>
      {text && <p className="text-muted mt-3">{text}</p>}
      {children && <div className="mt-8 flex flex-wrap justify-center gap-3">{children}</div>}
    </div>
  );
}
