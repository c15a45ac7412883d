import type { ComponentProps, ReactNode } from 'react';

export function Card({ title, className = '', children, ...rest }: ComponentProps<'section'>): ReactNode {
  return (
    <section className={`rounded-card border-line bg-surface border p-5 sm:p-6 ${className}`} {...rest}>
      {title && <h2 className="mb-4 text-lg font-semibold tracking-tight">{title}</h2>}
      {children}
    </section>
  );
}
