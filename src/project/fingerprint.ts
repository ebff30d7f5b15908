/** Tells one data file from another by all of its bytes, which are read once, and without freezing the page. */
import { crc32, crcOfText } from './bytes';

const PIECE = 2 ** 22;
const known = new WeakMap<Uint8Array, string>();

async function checksum(bytes: Uint8Array): Promise<string> {
  if (bytes.length <= PIECE) return crc32(bytes);
  let pieces = '';
  for (let at = 0; at < bytes.length; at += PIECE) {
    pieces += crc32(bytes.subarray(at, at + PIECE));
    await new Promise((resolve) => setTimeout(resolve));
  }
  return crcOfText(pieces);
}

export async function fingerprint(bytes: Uint8Array): Promise<string> {
  const mark = known.get(bytes) ?? `${bytes.length}:${await checksum(bytes)}`;
  known.set(bytes, mark);
  return mark;
}
