import type { ReactNode } from 'react';

/** A row of `Stat`s that wraps on a phone. */
export function Stats({ children }: { children: ReactNode }): ReactNode {
  return <dl className="flex flex-wrap gap-3">{children}</dl>;
}

export function Stat({ label, hint, children }: { label: string; hint?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="rounded-control border-line bg-surface min-w-fit flex-1 basis-36 border px-4 py-3">
      <dt className="text-muted text-xs font-medium">{label}</dt>
      <dd className="mt-1 text-xl font-semibold tracking-tight tabular-nums sm:text-2xl">{children}</dd>
      {hint && <dd className="text-muted mt-0.5 text-xs">{hint}</dd>}
    </div>
  );
}
