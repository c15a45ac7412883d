import { publicUrl } from '@/lib/platform/config';

export async function welcome(_: { empty: boolean }): Promise<string> {
  return `\nDoorbuster is ready at ${publicUrl()}`;
}
