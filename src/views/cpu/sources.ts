import type { TypedArray } from '../../data/nd-array';
import type { Range } from '../../report/picture';
import { ARRAY_TYPES, type Field, unpack } from '../field';
import { type ExtentOptions, MOST, type Sources } from '../studio';

/** Reads each GPU array of a picture once, whole. */
export class CpuSources implements Sources {
  readonly most = { ...MOST.software, side: 2 ** 13 };
  readonly #bytes = new Map<object, Promise<Uint8Array>>();

  async read(field: Field, first = 0, rows = field.length): Promise<Float64Array> {
    return unpack(field, (await this.#scalars(field)).subarray(field.start + first * field.stride), rows);
  }

  async extent(field: Field, { where, indices, count }: ExtentOptions = {}): Promise<Range | undefined> {
    const values = await this.read({ ...field, width: 1 });
    const gate = where && (await this.read(where));
    let [low, high] = [Infinity, -Infinity];
    for (const row of await this.rowsInUse(field, { indices, count })) {
      if (!Number.isFinite(values[row]) || (gate && !(gate[row] > 0))) continue;
      [low, high] = [Math.min(low, values[row]), Math.max(high, values[row])];
    }
    return low <= high ? [low, high] : undefined;
  }

  async rowsInUse(field: Field, { indices, count }: ExtentOptions): Promise<Float64Array> {
    const rows = indices ? await this.read(indices) : Float64Array.from({ length: field.length }, (_, row) => row);
    return count ? rows.subarray(0, (await this.read(count, 0, 1))[0]) : rows;
  }

  destroy(): void {
    this.#bytes.clear();
  }

  async #scalars({ data, scalar }: Field): Promise<TypedArray> {
    if (ArrayBuffer.isView(data)) return data;
    const bytes = this.#bytes.get(data) ?? data.as('u8').read();
    this.#bytes.set(data, bytes);
    return new ARRAY_TYPES[scalar]((await bytes).buffer as ArrayBuffer);
  }
}
