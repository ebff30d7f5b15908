/**
 * JSON and bytes as text for an address: `LENGTH.CRC.PAYLOAD`.
 * PAYLOAD is LENGTH characters of base64url. It inflates to the JSON, a zero byte, and the bytes.
 */
import { deflateSync, Inflate } from 'fflate';
import { formatBytes, formatCount } from '../report/format';
import { concat, crc32, fromBase64, toBase64 } from './bytes';
import { ProjectError } from './project';

/** Firefox takes addresses of up to 1 MiB. */
const MAX_LINK_LENGTH = 1_000_000;
/** Deflate reaches 1000:1, so a link could otherwise fill the reader's memory. */
const MAX_EXPANDED_BYTES = 8_000_000;

const ASK_AGAIN = 'Ask for it again, or for a project file.';
export const damaged = () =>
  new ProjectError(`This link is damaged: some of its characters were changed. ${ASK_AGAIN}`);
export const cutShort = () => new ProjectError(`This link was cut short. ${ASK_AGAIN}`);
const tooLargeToShare = (limit: string) =>
  new ProjectError(`This project is too large for a link, which holds ${limit}. Share a project file instead.`);

export function pack(json: object, bytes: Uint8Array[] = []): string {
  const plain = concat([new TextEncoder().encode(`${JSON.stringify(json)}\0`), ...bytes]);
  if (plain.length > MAX_EXPANDED_BYTES) throw tooLargeToShare(formatBytes(MAX_EXPANDED_BYTES));

  const packed = deflateSync(plain, { level: 9 });
  const payload = toBase64(packed).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  if (payload.length > MAX_LINK_LENGTH) throw tooLargeToShare(`${formatCount(MAX_LINK_LENGTH)} characters`);
  return `${payload.length}.${crc32(packed)}.${payload}`;
}

export function unpack(text: string): { json: unknown; bytes: Uint8Array } {
  const plain = inflateWithinCap(readPayload(text));
  const end = plain.indexOf(0);
  if (end < 0) throw damaged();
  try {
    return { json: JSON.parse(new TextDecoder().decode(plain.subarray(0, end))), bytes: plain.subarray(end + 1) };
  } catch {
    throw damaged();
  }
}

function readPayload(body: string): Uint8Array {
  if (/^\d*(\.[0-9a-f]{0,8})?$/.test(body)) throw cutShort();

  const [, digits, checksum, rest] = body.match(/^(\d+)\.([0-9a-f]{8})\.(.*)/) ?? [];
  if (!digits) throw damaged();
  const length = Number(digits);
  if (length > MAX_LINK_LENGTH) {
    throw new ProjectError(`This link is too large: the limit is ${formatCount(MAX_LINK_LENGTH)} characters.`);
  }
  if (rest.length < length) {
    const arrived = `${formatCount(rest.length)} of its ${formatCount(length)} characters arrived`;
    throw new ProjectError(`This link was cut short: ${arrived}. Chat programs do that to long links. ${ASK_AGAIN}`);
  }
  // What follows the payload, such as a sentence's full stop, is not part of the link.
  const payload = rest.slice(0, length);
  if (!/^[\w-]+$/.test(payload) || length % 4 === 1) throw damaged();
  const packed = fromBase64(payload.replaceAll('-', '+').replaceAll('_', '/'));
  if (crc32(packed) !== checksum) throw damaged();
  return packed;
}

function inflateWithinCap(packed: Uint8Array): Uint8Array {
  const STEP = 1024;
  const chunks: Uint8Array[] = [];
  let size = 0;
  const inflate = new Inflate((chunk) => {
    chunks.push(chunk);
    size += chunk.length;
  });
  try {
    for (let at = 0; at < packed.length && size <= MAX_EXPANDED_BYTES; at += STEP) {
      inflate.push(packed.subarray(at, at + STEP), at + STEP >= packed.length);
    }
  } catch {
    throw damaged();
  }
  if (size > MAX_EXPANDED_BYTES) {
    throw new ProjectError(`This link is too large: it expands to more than ${formatBytes(MAX_EXPANDED_BYTES)}.`);
  }
  return concat(chunks);
}
