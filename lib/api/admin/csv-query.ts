import { z } from 'zod';
import { csvEncodings } from '@/lib/domain/csv';

/** The query options that every CSV import takes. Strict, so that a misspelt `dryRun` does not store a file. */
export const csvQuery = z.strictObject({
  encoding: z.string().toLowerCase().pipe(z.enum(csvEncodings)).default('utf-8'),
  dryRun: z.stringbool().default(false),
});
