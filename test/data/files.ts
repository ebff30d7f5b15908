/** Builds files byte by byte, from the formats' specifications and without the code under test. */
import { crc32, deflateSync } from 'node:zlib';
import { expect } from 'vitest';
import { DataError } from '../../src/data';

export const file = (name, content) => ({ name, bytes: new Uint8Array(Buffer.from(content)) });
export const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
export const text = (bytes) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);

const setters = {
  b1: 'Uint8',
  u1: 'Uint8',
  i1: 'Int8',
  u2: 'Uint16',
  i2: 'Int16',
  u4: 'Uint32',
  i4: 'Int32',
  u8: 'BigUint64',
  i8: 'BigInt64',
  f4: 'Float32',
  f8: 'Float64',
};

/** `descr` is NumPy's name for a type, such as `<i2`. */
export function pack(descr, values) {
  const setter = setters[descr.slice(1)];
  const size = Number(descr[2]);
  const view = new DataView(new ArrayBuffer(size * values.length));
  values.forEach((value, i) => {
    view[`set${setter}`](size * i, setter.startsWith('Big') ? BigInt(value) : value, descr[0] !== '>');
  });
  return new Uint8Array(view.buffer);
}

export function npy(descr, shape, data, { fortran = false, version = 1 } = {}) {
  const type = descr.startsWith('[') ? descr : `'${descr}'`;
  const header = `{'descr': ${type}, 'fortran_order': ${fortran ? 'True' : 'False'}, 'shape': (${shape.map((n) => `${n}, `).join('')}), }\n`;
  const length = pack(version === 1 ? '<u2' : '<u4', [header.length]);
  return join([0x93], 'NUMPY', [version, 0], length, header, Array.isArray(data) ? pack(descr, data) : data);
}

export function nrrd(fields, data = '') {
  const lines = Object.entries(fields).filter(([, value]) => value !== undefined);
  return join('NRRD0004\n# a comment\n', ...lines.map(([name, value]) => `${name}: ${value}\n`), '\n', data);
}

export function niftiHeader({
  dims,
  code,
  order = '<',
  spacing = [1, 1, 1],
  slope = 0,
  intercept = 0,
  offset = 352,
  magic = 'n+1',
}) {
  const header = new Uint8Array(Math.max(348, offset));
  header.set(pack(`${order}i4`, [348]));
  header.set(pack(`${order}i2`, [dims.length, ...dims]), 40);
  header.set(pack(`${order}i2`, [code]), 70);
  header.set(pack(`${order}f4`, [1, ...spacing]), 76);
  header.set(pack(`${order}f4`, [offset, slope, intercept]), 108);
  header.set(Buffer.from(magic), 344);
  return header;
}

/** The DataError that `read` throws or rejects with. */
export async function refusal(read) {
  const outcome = await Promise.resolve()
    .then(read)
    .catch((error) => error);
  expect(outcome).toBeInstanceOf(DataError);
  return outcome;
}

export function png({ width, height, depth = 8, colourType, rows, extra = {} }) {
  const chunks = {
    IHDR: join(pack('>u4', [width, height]), [depth, colourType, 0, 0, 0]),
    ...extra,
    IDAT: deflateSync(join(...rows.map((row) => [0, ...row]))),
    IEND: [],
  };
  const framed = Object.entries(chunks).map(([type, body]) =>
    join(pack('>u4', [body.length]), type, body, pack('>u4', [crc32(join(type, body))])),
  );
  return join([0x89], 'PNG\r\n\x1a\n', ...framed);
}
