import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createTranslator } from 'next-intl';
import { expect, test } from 'vitest';
import { locales } from '@/lib/domain/locale';
import { refusals } from '@/lib/domain/result';
import { messages } from '.';

const flatten = (tree, prefix = '') =>
  Object.entries(tree).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
const keysOf = (locale) => flatten(messages[locale]).map(([key]) => key);

test.each(locales)('%s has every message that another language has', (locale) => {
  const own = new Set(keysOf(locale));
  expect(locales.flatMap(keysOf).filter((key) => !own.has(key))).toEqual([]);
});

test.each(locales)('every file of %s messages is in the index', (locale) => {
  const files = readdirSync(join(import.meta.dirname, locale));
  expect(Object.keys(messages[locale])).toHaveLength(files.length);
});

test.each(locales)('every refusal has words in %s', (locale) => {
  expect(Object.keys(refusals).filter((code) => !messages[locale].refusals[code])).toEqual([]);
});

test.each(locales)('no %s message is empty or malformed', (locale) => {
  const malformed = [];
  const t = createTranslator({
    locale,
    messages: messages[locale],
    onError: (error) => error.code === 'INVALID_MESSAGE' && malformed.push(error.message),
  });
  const empty = keysOf(locale).filter((key) => t(key, {}) === '');
  expect([...malformed, ...empty]).toEqual([]);
});
