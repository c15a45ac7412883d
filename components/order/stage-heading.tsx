'use client';
import { useEffect, useRef, type ReactNode } from 'react';

/** Takes the focus when its words change, since the form that had it is gone and the news is at the top of the page. */
export function StageHeading({ title }: { title: string }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  const first = useRef(title);
  useEffect(() => {
    if (title === first.current) return;
    heading.current?.focus({ preventScroll: true });
    window.scrollTo({ top: 0 });
  }, [title]);
  return (
    <h1 ref={heading} tabIndex={-1} className="title outline-none">
      {title}
    </h1>
  );
}
