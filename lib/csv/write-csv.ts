import { stringify } from 'csv-stringify/sync';

/** Excel splits at its own language's list separator, which is a semicolon where decimals take a comma. */
export const csvSeparators = ['comma', 'semicolon'] as const;
export type CsvSeparator = (typeof csvSeparators)[number];

/** A string is text, and stays so. A decimal is a number such as `8.20`. */
export type CsvValue = string | number | { decimal: string } | null | undefined;

/** Without it, Excel reads UTF-8 in the computer's own code page. */
export const BYTE_ORDER_MARK = '\ufeff';

const SHORT_INTEGER = /^[1-9]\d{0,7}$/;
const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const NUMBER_OR_DATE = new RegExp(
  String.raw`^([+(.]?\d[\d ().,:/%-]*(e[+-]?\d+)?|(\d+[ /-]?)?${MONTH}[ /-]?\d+|\d+[ /-]?${MONTH})$`,
  'i',
);
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

function keepAsText(text: string): string {
  // A spreadsheet converts nothing that begins with a tab, and programs that read the file trim it.
  if (NUMBER_OR_DATE.test(text)) return SHORT_INTEGER.test(text) ? text : `\t${text}`;
  // Opened with the other separator, the file has a cell that begins after each of these.
  const spaced = text.replace(/([,;]"*)(?=[=+\-@])/g, '$1 ');
  return FORMULA.test(spaced) ? `'${spaced}` : spaced;
}

export function writeCsv(rows: readonly CsvValue[][], separator: CsvSeparator): string {
  const [delimiter, point] = separator === 'comma' ? [',', '.'] : [';', ','];
  return stringify([...rows], {
    delimiter,
    record_delimiter: 'windows',
    quoted_match: /[\t\r\n]/,
    cast: { string: keepAsText, object: ({ decimal }) => String(decimal).replace('.', point) },
  });
}
