'use client';
import type { ReactNode } from 'react';
import en from '@/messages/en/shell.json';
import zh from '@/messages/zh/shell.json';

/** Stands in for the root layout when that fails, and so has neither its styles nor a known language. */
export default function GlobalError(): ReactNode {
  return (
    <html lang="en">
      <body style={{ font: '16px/1.6 system-ui, sans-serif', textAlign: 'center', padding: '10vh 1rem' }}>
        <title>{en.error.title}</title>
        <main>
          {Object.entries({ en, zh }).map(([lang, { error }]) => (
            <section key={lang} lang={lang} style={{ marginBottom: '3rem' }}>
              <h1>{error.title}</h1>
              <p>{error.text}</p>
              <a href="">{error.retry}</a>
            </section>
          ))}
        </main>
      </body>
    </html>
  );
}
