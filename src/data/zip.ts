/** Reads the zip directory itself, so that sizes are known before anything is unpacked and bound what is. */
import { decodeUtf8, viewOf } from './bytes';
import type { DataFile } from './file';
import { gunzip } from './gunzip';

const END_OF_DIRECTORY = 0x06054b50;
const DIRECTORY_ENTRY = 0x02014b50;
const STORED = 0;
const DEFLATED = 8;
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0);

export interface ZipEntry {
  name: string;
  /** Neither encrypted, nor packed in another way than by deflate. */
  isReadable: boolean;
  isStored: boolean;
  size: number;
  packed: Uint8Array;
  /** The entry's checksum and size, as gzip has them. */
  trailer: Uint8Array;
}

/** Throws a `RangeError` for what is not a whole zip. */
export function listEntries(bytes: Uint8Array): ZipEntry[] {
  const view = viewOf(bytes);
  const u16 = (at: number) => view.getUint16(at, true);
  const u32 = (at: number) => view.getUint32(at, true);
  let end = bytes.length - 22;
  while (u32(end) !== END_OF_DIRECTORY) if (--end < bytes.length - 2 ** 17) throw new RangeError();
  const entries: ZipEntry[] = [];
  for (let at = u32(end + 16); entries.length < u16(end + 10); at += 46 + u16(at + 28) + u16(at + 30) + u16(at + 32)) {
    if (u32(at) !== DIRECTORY_ENTRY) throw new RangeError();
    const local = u32(at + 42);
    const start = local + 30 + u16(local + 26) + u16(local + 28);
    entries.push({
      name: decodeUtf8(bytes.subarray(at + 46, at + 46 + u16(at + 28))),
      isReadable: !(u16(at + 8) & 1) && [STORED, DEFLATED].includes(u16(at + 10)),
      isStored: u16(at + 10) === STORED,
      size: u32(at + 24),
      packed: bytes.subarray(start, start + u32(at + 20)),
      trailer: Uint8Array.of(...bytes.subarray(at + 16, at + 20), ...bytes.subarray(at + 24, at + 28)),
    });
  }
  return entries;
}

export async function unpackEntry(file: Pick<DataFile, 'name'>, { isStored, size, packed, trailer }: ZipEntry) {
  return isStored ? packed : gunzip(file, [GZIP_HEADER, packed, trailer], size);
}
