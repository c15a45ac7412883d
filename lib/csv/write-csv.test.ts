import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { writeCsv } from './write-csv';

const written = (text) => parse(writeCsv([[text]], 'comma'))[0][0];

test.each(['=1+1', '+SUM(A1)', '-2+3', '@cmd', '＝1+1', '=HYPERLINK("http://example.com")', '+1+1'])(
  'the formula %s stays text',
  (text) => expect(written(text)).toBe(`'${text}`),
);

test.each([
  '01234',
  '9400111899223197428490',
  '13800138000',
  '+86 138-0013-8000',
  '(020) 7946',
  '3-12',
  '12E3',
  'MAR-01',
])('a spreadsheet is kept from turning %s into a number or a date', (text) => expect(written(text)).toBe(`\t${text}`));

test.each(['张伟', '1 Main Street', '90210', 'O\'Brien, "Pat"', 'TEE-001'])('%s is written as it is', (text) =>
  expect(written(text)).toBe(text),
);

test('no formula appears when the file is split at the other separator', () => {
  expect(written('Ada;=1+1')).toBe('Ada; =1+1');
});

test('with semicolons, amounts take a decimal comma', () => {
  expect(writeCsv([[7, { decimal: '8.20' }, null, 'a;b']], 'semicolon')).toBe('7;8,20;;"a;b"\r\n');
});
