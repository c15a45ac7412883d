/** What `GET /api/session` tells the browser about who is signed in. */
export interface SessionAccount {
  id: string;
  email: string;
  role: 'shopper' | 'admin';
  /** The shop wants this address verified before it buys. */
  mustVerify: boolean;
}

/** A hint that keeps the buy button off. It belongs to one account, so signing in or out clears it. */
export const PURCHASED_COOKIE = 'purchased';

/** The sign-in page, set to come back to `next`: a path without a language prefix. */
export function signInPath(next: string): string {
  return `/sign-in?next=${encodeURIComponent(next)}`;
}

export const MIN_PASSWORD_LENGTH = 8;
export const MAX_PASSWORD_LENGTH = 200;
