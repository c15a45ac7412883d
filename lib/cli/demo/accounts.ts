import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAccount } from '@/lib/accounts/create';
import { newPassword, passwordMatches } from '@/lib/accounts/password';
import { findByEmail } from '@/lib/accounts/rows';
import { config } from '@/lib/platform/config';

export interface DemoSignIn {
  email: string;
  /** Null once it has been changed. */
  password: string | null;
}

export async function ensureDemoAccount(role: 'admin' | 'shopper'): Promise<DemoSignIn> {
  const email = `${role}@example.com`;
  const file = join(config().DATA_DIR, `demo-${role}-password`);
  const account = await findByEmail(email);
  if (account) {
    const password = existsSync(file) ? readFileSync(file, 'utf8') : '';
    return { email, password: (await passwordMatches(account.passwordHash, password)) ? password : null };
  }
  const password = newPassword();
  writeFileSync(file, password, { mode: 0o600, flush: true });
  await createAccount({ email, password, role, name: `Demo ${role}`, kind: 'demo', verified: true });
  return { email, password };
}
