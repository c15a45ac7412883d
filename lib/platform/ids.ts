import { customAlphabet } from 'nanoid';
import { now } from './clock';

const random = customAlphabet('0123456789abcdefghijklmnopqrstuvwxyz');

export function newId(): string {
  return random(16);
}

/** An id that sorts by time, so that a table written in a rush grows at one end of its index. */
export function newOrderedId(): string {
  return now().toString(36).padStart(9, '0') + random(13);
}

export function isId(text: string): boolean {
  return /^[0-9a-z]{16,22}$/.test(text);
}
