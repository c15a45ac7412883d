import { ok, type Result } from '@/lib/domain/result';
import { csvProblem } from './problem';
import { splitRecords } from './records';

const DELIMITERS = [',', ';', '\t', '|'];
/** How far down the header may be, under titles and empty rows. */
const MAX_HEADER_ROW = 30;

export interface ColumnRule {
  /** The header must have it, and every row a value in it. */
  required?: boolean;
  /** Other names that the header may give it. */
  aliases?: string[];
  maxLength?: number;
  /** An identifier, such as a SKU: never a number, however much it looks like one. */
  code?: boolean;
  /** Keeps its line breaks. */
  multiline?: boolean;
}

export interface Header<Column extends string> {
  delimiter: string;
  row: number;
  /** For each position, the column there if it is one that we read. */
  columns: (Column | undefined)[];
}

const fold = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

export function columnsOf<Column extends string>(
  record: string[],
  rules: Record<Column, ColumnRule>,
): (Column | undefined)[] {
  const names = Object.keys(rules) as Column[];
  return record
    .map(fold)
    .map((cell) => names.find((name) => [name, ...(rules[name].aliases ?? [])].some((alias) => fold(alias) === cell)));
}

/** The header is the row that names the most columns, and the delimiter is the one under which it does. */
export function findHeader<Column extends string>(
  text: string,
  rules: Record<Column, ColumnRule>,
): Result<Header<Column>, 'invalid'> {
  const named = ({ columns }: Header<Column>): number => new Set(columns.filter(Boolean)).size;
  const [best] = DELIMITERS.flatMap((delimiter) =>
    splitRecords(text, delimiter, MAX_HEADER_ROW).records.map((record, index) => {
      return { delimiter, row: index + 1, columns: columnsOf(record, rules) };
    }),
  ).sort((a, b) => named(b) - named(a));

  const required = (Object.keys(rules) as Column[]).filter((name) => rules[name].required);
  if (!best || named(best) === 0) {
    const cause = `has no header row naming ${required.join(', ')}. Check the file, and the encoding chosen for it`;
    return csvProblem({ row: 1, column: required[0] }, 'no_header', `the file ${cause}`);
  }
  const { row, columns } = best;
  const missing = required.find((name) => !columns.includes(name));
  if (missing) return csvProblem({ row, column: missing }, 'column_missing', 'the header lacks this column');
  const repeated = columns.find((name, index) => name && columns.indexOf(name) < index);
  if (repeated) return csvProblem({ row, column: repeated }, 'column_repeated', 'the header has this column twice');
  return ok(best);
}
