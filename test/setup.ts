import { afterAll } from 'vitest';
import { migrate } from '@/db/migrate';
import { closeShared } from '@/lib/platform/shared';
import { createShopSettings } from './own-shop';

// Each test file is a shop of its own.
const { settings, remove } = await createShopSettings();
Object.assign(process.env, settings);
await migrate();
await closeShared();

afterAll(async () => {
  await closeShared();
  await remove();
});
