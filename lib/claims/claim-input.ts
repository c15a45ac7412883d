import { z } from 'zod';

const MAX_QUANTITY = 10_000;

const claimIdSchema = z.guid('must be a UUID').toLowerCase();

export const claimInputSchema = z.compile(
  z.object({
    claimId: claimIdSchema,
    itemId: z.string().max(36),
    quantity: z.int().min(1).max(MAX_QUANTITY),
    replaces: claimIdSchema.optional(),
  }),
);
