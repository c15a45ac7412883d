import sharp from 'sharp';
import { createAdminToken } from '@/lib/admin/tokens';
import { serveApi } from '@/lib/api/web-mount';

let token;

/** Calls the API in this process, with an admin token unless `headers` are given. Text and bytes go as they are. */
export async function callAsAdmin(method, path, body?, headers?) {
  const raw = typeof body === 'string' || body instanceof Uint8Array;
  const response = await serveApi(
    new Request(`http://localhost${path}`, {
      method,
      headers: headers ?? { authorization: `Bearer ${await (token ??= createAdminToken('tests'))}` },
      body: raw ? body : JSON.stringify(body),
    }),
  );
  return { status: response.status, body: await response.json() };
}

export const plainPicture = (background, width = 1200, height = 900) =>
  sharp({ create: { width, height, channels: 3, background } });
