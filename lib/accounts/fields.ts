import { z } from 'zod';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '@/lib/domain/session';

export const emailField = z.string().trim().toLowerCase().max(254).pipe(z.email());
export const newPasswordField = z.string().min(MIN_PASSWORD_LENGTH).max(MAX_PASSWORD_LENGTH);
export const passwordField = z.string().min(1).max(MAX_PASSWORD_LENGTH);

/** People paste codes with spaces, and Chinese keyboards type full-width digits. */
export const codeField = z
  .string()
  .overwrite((typed) => typed.normalize('NFKC').replace(/\s/g, ''))
  .regex(/^\d{6}$/, 'must be six digits');
