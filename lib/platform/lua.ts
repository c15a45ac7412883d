import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The script beside a module. Not `new URL(name, import.meta.url)`, which in a page becomes a public asset's address. */
export function readLua(moduleUrl: string, name: string): string {
  return readFileSync(/* turbopackIgnore: true */ join(dirname(fileURLToPath(moduleUrl)), name), 'utf8');
}
