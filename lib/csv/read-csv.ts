import { MAX_CSV_ROWS, type CsvEncoding } from '@/lib/domain/csv';
import { ok, type Result } from '@/lib/domain/result';
import { readCell } from './cell';
import { columnsOf, findHeader, type ColumnRule, type Header } from './header';
import { csvProblem } from './problem';
import { splitRecords } from './records';

/** Counts empty rows too, which spreadsheets leave below the data. */
const MAX_RECORDS = 10 * MAX_CSV_ROWS;

export interface CsvRow<Column extends string> {
  /** As a spreadsheet numbers it. */
  row: number;
  /** Trimmed. Empty where the file lacks an optional column. */
  cells: Record<Column, string>;
}

function decode(bytes: Uint8Array, encoding: CsvEncoding): Result<string, 'invalid'> {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Streamed, because Node 20's one-step decoding reads Windows-1252 as Latin-1 and loses the euro sign.
    return ok(decoder.decode(bytes, { stream: true }) + decoder.decode());
  } catch {
    return csvProblem({}, 'undecodable', `is not ${encoding} text. Choose the encoding that it was saved in`);
  }
}

function overflows(record: string[], { columns, delimiter }: Header<string>): boolean {
  if (record.length <= columns.length) return false;
  // An unquoted 8,20 pushes the cells after it along, and the one pushed out may be empty.
  const splitNumber = record.some((cell, index) => /^\D?[\d.]+$/.test(cell) && /^\d/.test(record[index + 1] ?? ''));
  return record.slice(columns.length).some(Boolean) || (delimiter === ',' && splitNumber);
}

function readRow<Column extends string>(
  record: string[],
  row: number,
  header: Header<Column>,
  rules: Record<Column, ColumnRule>,
): Result<CsvRow<Column>, 'invalid'> {
  if (overflows(record, header)) {
    const place = { row, column: String(header.columns.length + 1) };
    return csvProblem(place, 'row_too_wide', 'is past the header. Put quotes around values that hold the delimiter');
  }
  const cells = {} as Record<Column, string>;
  for (const column of Object.keys(rules) as Column[]) {
    const cell = readCell(record[header.columns.indexOf(column)] ?? '', rules[column], { row, column });
    if (!cell.ok) return cell;
    cells[column] = cell.value;
  }
  return ok({ row, cells });
}

/** Reads a table as people and spreadsheets save it, or refuses it at the first fault. Other columns are ignored. */
export function readCsv<Column extends string>(
  bytes: Uint8Array,
  encoding: CsvEncoding,
  rules: Record<Column, ColumnRule>,
): Result<CsvRow<Column>[], 'invalid'> {
  const text = decode(bytes, encoding);
  if (!text.ok) return text;
  const found = findHeader(text.value, rules);
  if (!found.ok) return found;
  const header = found.value;

  const { records, broken } = splitRecords(text.value, header.delimiter, MAX_RECORDS);
  if (broken) return csvProblem({ row: records.length + 1 }, 'quotes', 'has quotes that do not pair up');
  const repeatsHeader = (record: string[]): boolean => columnsOf(record, rules).join() === header.columns.join();
  const filled = records
    .map((record, index) => ({ record, row: index + 1 }))
    .filter(({ record, row }) => row > header.row && record.some((cell) => cell.trim()));
  if (filled.length > MAX_CSV_ROWS || records.length === MAX_RECORDS) {
    return csvProblem({}, 'too_many_rows', `has more than ${MAX_CSV_ROWS} rows. Split it`);
  }

  const rows: CsvRow<Column>[] = [];
  for (const { record, row } of filled) {
    if (repeatsHeader(record)) continue;
    const read = readRow(record, row, header, rules);
    if (!read.ok) return read;
    rows.push(read.value);
  }
  return rows.length > 0 ? ok(rows) : csvProblem({}, 'no_rows', 'has no rows under its header');
}
