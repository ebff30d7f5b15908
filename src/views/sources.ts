/** Gives shaders and the host the numbers of one picture, wherever they are. */
import type { TypedArray } from '../data/nd-array';
import { unobserved } from '../gpu/intercept';
import type { Range } from '../report/picture';
import { ARRAY_TYPES, type Field, scalarBytes, spanOf, unpack } from './field';
import { type Graphics, roundUp } from './graphics';
import { bind, computePipeline, type Group, type Program } from './programs';
import extentCode from './shaders/extent.wgsl?raw';
import fieldsCode from './shaders/fields.wgsl?raw';
import type { ExtentOptions, Sources } from './studio';

export { fieldsCode };
export const FIELDS: Group = ['uniform', 'data', 'data', 'data', 'data', 'data', 'data'];
const SLOTS = FIELDS.length - 1;
const FIELD_WORDS = 12;
const RESULT: Group = ['result'];
const EXTENT: Program = { name: 'extent', code: [fieldsCode, extentCode], groups: [FIELDS, RESULT] };
const ROWS_PER_WORKGROUP = 8192;

export class GpuSources implements Sources {
  private readonly uploads = new Map<TypedArray, GPUBuffer>();
  private readonly owned: GPUBuffer[] = [];

  constructor(readonly graphics: Graphics) {}

  get most() {
    return this.graphics.most;
  }

  /** Where the field's array starts on the GPU. A host array is uploaded once. */
  locate({ data }: Field): { buffer: GPUBuffer; byteOffset: number } {
    if (!ArrayBuffer.isView(data)) return data;
    const { STORAGE, INDEX } = GPUBufferUsage;
    const buffer =
      this.uploads.get(data) ??
      this.upload(data instanceof Float64Array ? new Float32Array(data) : data, STORAGE | INDEX);
    this.uploads.set(data, buffer);
    return { buffer, byteOffset: 0 };
  }

  private upload(data: ArrayBufferView, usage: GPUBufferUsageFlags): GPUBuffer {
    const size = roundUp(data.byteLength || 4, 4);
    const buffer = this.graphics.device.createBuffer({ size, usage, mappedAtCreation: true });
    new Uint8Array(buffer.getMappedRange()).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    buffer.unmap();
    this.owned.push(buffer);
    return buffer;
  }

  /** The group that fields.wgsl reads. A field's place in the list is its slot. */
  bind(fields: (Field | undefined)[]): GPUBindGroup {
    const words = new Uint32Array(SLOTS * FIELD_WORDS);
    const floats = new Float32Array(words.buffer);
    const bindings = Array.from({ length: SLOTS }, (_, slot): GPUBufferBinding => {
      const field = fields[slot];
      if (!field?.length) return { buffer: this.graphics.buffer('nothing', 4, GPUBufferUsage.STORAGE) };
      const { buffer, byteOffset } = this.locate(field);
      const bytes = Math.min(4, scalarBytes(field));
      const first = byteOffset + field.start * bytes;
      const offset = first - (first % 256);
      const start = (first - offset) / bytes;
      const { stride, step, length, width, scalar, scale, shift, blank } = field;
      const [packing, kind] = [Math.log2(4 / bytes), 'fui'.indexOf(scalar[0])];
      words.set([start, stride, step, length, width, packing, kind, Number(blank !== undefined)], slot * FIELD_WORDS);
      floats.set([scale, shift, blank ?? 0], slot * FIELD_WORDS + 8);
      return { buffer, offset, size: roundUp((start + spanOf(field)) * bytes, 4) };
    });
    return bind(this.graphics, FIELDS, [{ buffer: this.upload(words, GPUBufferUsage.UNIFORM) }, ...bindings]);
  }

  async read(field: Field, first = 0, rows = field.length): Promise<Float64Array> {
    const { data } = field;
    const start = field.start + first * field.stride;
    if (ArrayBuffer.isView(data)) return unpack(field, data.subarray(start), rows);
    if (!rows) return new Float64Array();
    const bytes = scalarBytes(field);
    const from = data.byteOffset + start * bytes;
    const skip = from % 4;
    const size = roundUp(skip + spanOf(field, rows) * bytes, 4);
    return this.graphics.readBack(
      size,
      (encoder, staging) => encoder.copyBufferToBuffer(data.buffer, from - skip, staging, 0, size),
      (copy) => unpack(field, new ARRAY_TYPES[field.scalar](copy, skip), rows),
    );
  }

  async extent(field: Field, { where, indices, count }: ExtentOptions = {}): Promise<Range | undefined> {
    const { graphics } = this;
    const rows = (indices ?? field).length;
    if (!rows) return undefined;
    const pipeline = await computePipeline(graphics, EXTENT);
    const encode = (encoder: GPUCommandEncoder, staging: GPUBuffer) => {
      const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
      const buffer = graphics.buffer('extent', 8, STORAGE | COPY_SRC | COPY_DST);
      encoder.clearBuffer(buffer);
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, this.bind([field, where, indices, count]));
      pass.setBindGroup(1, bind(graphics, RESULT, [{ buffer }]));
      pass.dispatchWorkgroups(Math.min(4096, Math.ceil(rows / ROWS_PER_WORKGROUP)));
      pass.end();
      encoder.copyBufferToBuffer(buffer, 0, staging, 0, 8);
    };
    const [negated, greatest] = await graphics.readBack(8, encode, (bytes) => [...new Uint32Array(bytes)]);
    return greatest ? [-fromOrdered(negated), fromOrdered(greatest)] : undefined;
  }

  destroy(): void {
    unobserved(() => {
      for (const buffer of this.owned.splice(0)) buffer.destroy();
    });
  }
}

/** Undoes `ordered` of extent.wgsl. */
function fromOrdered(key: number): number {
  return new Float32Array(Uint32Array.of(key >= 2 ** 31 ? key - 2 ** 31 : ~key).buffer)[0];
}
