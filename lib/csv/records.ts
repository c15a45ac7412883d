import { parse, type Options } from 'csv-parse/sync';

export interface Records {
  /** One for each row of the spreadsheet, empty rows too, up to the first that is broken. */
  records: string[][];
  /** Whether reading stopped at quotes that do not pair up. */
  broken: boolean;
}

/** Splits text into at most `limit` records. */
export function splitRecords(text: string, delimiter: string, limit: number): Records {
  const strict: Options = { delimiter, record_delimiter: ['\r\n', '\n', '\r'], relax_column_count: true, trim: true };
  const records: string[][] = [];
  const keep = ({ record, raw }: { record: string[]; raw: string }): null => {
    // A stray quote, as in 12" vinyl, is harmless within a line. Across lines it would swallow the rows that follow.
    if (record.some((cell) => /[\r\n]/.test(cell))) parse(raw, strict);
    records.push(record);
    return null;
  };
  try {
    parse(text, { ...strict, relax_quotes: true, raw: true, to: limit, on_record: keep as never });
    return { records, broken: false };
  } catch {
    return { records, broken: true };
  }
}
