import sharp from 'sharp';
import { createAdminToken } from '@/lib/admin/tokens';
import { api } from './api';

let token;

/** Calls the API in this process with an admin token. */
export async function callAsAdmin(method, path, body?) {
  const response = await api(method, path, { body, token: await (token ??= createAdminToken('tests')) });
  return { status: response.status, body: response.body };
}

export const plainPicture = (background, width = 1200, height = 900) =>
  sharp({ create: { width, height, channels: 3, background } });
