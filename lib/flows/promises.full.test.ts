import { test } from 'vitest';
import { MINUTE } from '@/lib/domain/time';
import { checkModel } from '@/test/model/check';
import { useWorker } from '@/test/sales';

useWorker();

test.each(['order', 'payment'])(
  'stock, money, limits and the line hold through many random steps under the %s policy',
  (policy) => checkModel(policy, { runs: 8, length: 50 }),
  15 * MINUTE,
);
