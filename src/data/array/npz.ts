import { badFile, checkLimit } from '../errors';
import type { DataFile } from '../file';
import { listEntries, unpackEntry, type ZipEntry } from '../zip';
import { type LoadedArray, readNpy } from './npy';
import type { ArrayType } from './stored-type';

/** The `.npy` files in an archive, by the names of their arrays. */
export async function unpackNpz(file: DataFile): Promise<Map<string, DataFile>> {
  let entries: ZipEntry[];
  try {
    entries = listEntries(file.bytes).filter(({ name }) => name.endsWith('.npy') && !name.startsWith('__MACOSX/'));
  } catch {
    throw badFile(file, 'is not a .npz file, or was cut short. Save it with np.savez.');
  }
  if (entries.length === 0) throw badFile(file, 'holds no arrays. Save it with np.savez.');
  const unpackedBytes = entries.reduce((sum, { size }) => sum + size, 0);
  checkLimit(file, 'bytes', unpackedBytes, ' unpacked');

  const files = new Map<string, DataFile>();
  for (const entry of entries) {
    if (!entry.isReadable) throw badFile(file, 'is compressed in a way that NumPy does not use.');
    const { name } = entry;
    const bytes = await unpackEntry(file, entry);
    files.set(name.slice(0, -'.npy'.length), { name: `${file.name}/${name}`, bytes });
  }
  return files;
}

/** The arrays in a NumPy `.npz` file, by name. Those named in `types` are converted. */
export async function readNpz(
  file: DataFile,
  types: Record<string, ArrayType | undefined> = {},
): Promise<Record<string, LoadedArray>> {
  const arrays = [...(await unpackNpz(file))];
  return Object.fromEntries(
    arrays.map(([name, npy]) => [name, readNpy(npy, Object.hasOwn(types, name) ? types[name] : undefined)]),
  );
}
