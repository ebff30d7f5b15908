import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { DataError, readEsriGrid, readJson, readNpy, readNpz, readTable, readVolume } from '../../src/data';
import { LimitError } from '../../src/gpu/errors';
import { parseIndices, readDataset } from '../../src/samples/k-means/read';
import { toProblem } from '../../src/samples/knapsack/problem';
import { readInstance } from '../../src/samples/knapsack/read';
import { loadScenario } from '../../src/samples/lava-flow/scenario';
import { npy, nrrd } from '../data/files';
import { gridText, SCENARIO } from '../lava-flow/fixtures';
import { fuzz } from './fuzz';

const textOf = (bytes) => Buffer.from(bytes).toString('latin1');
const file = (name, text) => ({ name, bytes: new Uint8Array(Buffer.from(text, 'latin1')) });
const ignore = () => {};

const voxels = new Uint8Array(48).fill(7);
const array = npy('<i2', [2, 3, 4], voxels);
const header = { type: 'short', dimension: 3, sizes: '4 3 2', endian: 'big', spacings: '1 2 3', 'line skip': 0 };
const volumes = [
  nrrd({ ...header, encoding: 'raw' }, voxels),
  nrrd({ ...header, encoding: 'text' }, '7 '.repeat(24)),
  nrrd({ ...header, encoding: 'gzip' }, gzipSync(voxels)),
];
const TABLES = ['name,x,y\n"a, b",1.5,-2e3\nc,NA,4\nd,5,"6"\n', '# x y\n 1,5 2\n3 4\n', 'x;y\n1.234,5;2\n3;4\n'];

test.for([
  ['a.asc', [gridText(3, 4, (row) => row - 1, 'xllcenter 5\nyllcenter 4\ndx 10\ndy 2\nNODATA_value -1')], readEsriGrid],
  ['a.csv', TABLES, readTable],
  ['a.npy', [textOf(array)], readNpy],
  ['a.npz', [textOf(zipSync({ 'a.npy': array }, { level: 0, mtime: '2020-01-01T12:00' }))], readNpz],
  ['a.nrrd', volumes.map(textOf), readVolume],
])('the reader of %s', ([name, examples, read]) =>
  fuzz(
    examples,
    async (text) => {
      const result = await read(file(name, text));
      for (const { data, shape } of result.data ? [result] : Object.values(result))
        expect(data.length).toBe(shape.reduce((a, b) => a * b, 1));
    },
    [DataError],
  ),
);

test('JSON', () => fuzz(['{"a": [1, 2.5, "b"]}'], (text) => readJson(file('a.json', text)), [DataError]));

test("a raw volume's name, size and type", async () => {
  await fuzz(['head_4x3x2_int16.raw'], (name) => readVolume({ name, bytes: voxels }), [DataError]);
  const read = ([size, type]) => readVolume({ name: 'a.raw', bytes: voxels }, { size, type });
  await fuzz(['4x3x2|int16', '4, 3, 4|unsigned char'], (text) => read(text.split('|')), [DataError]);
});

test("knapsack's instances", async () => {
  const examples = [
    'Title\n# made by hand\n3 11\n7 4 # tent\n10 5\n15 8\n1 1 0\n',
    '3\n0 7 4\n1 10 5\n2 15 8\n11\n',
    '3;11\n7.5;4\n10;5.25\n15;8\n',
    '4\n5\n8\n|7\n10\n15\n|11',
  ];
  const read = (text, capacity) => {
    const parts = text.split('|');
    const files = parts.map((part, i) => file(parts.length > 1 ? `a_${'wpc'[i]}.txt` : 'a.csv', part));
    const instance = readInstance(files, { capacity, columns: '', weightFirst: false }, ignore);
    expect([...instance.profits, ...instance.weights, instance.capacity].every(Number.isFinite)).toBe(true);
    toProblem(instance);
  };
  const errors = [DataError, LimitError];
  await fuzz(examples, (text) => read(text, 0), errors);
  await fuzz(['name,value,weight\ntent,7.5,4\nrope,10,5\n'], (text) => read(text, 8), errors);
});

test("k-means' points and lists of numbers", async () => {
  await fuzz(TABLES, (text) => readDataset([file('a.csv', text)], '', ignore), [DataError]);
  await fuzz(['x, y'], (columns) => readDataset([file('a.csv', TABLES[0])], columns, ignore), [DataError]);
  await fuzz(['0, 5 7'], (text) => parseIndices(text, 'columns', 9, 'columns'), [DataError]);
});

const STATE = '{"steps":9,"seconds":5.5,"dt":1,"emitted":40,"lost":0,"cellSize":10,"cells":[[5,3,0.3,0.1,1300,0,2]]}';
const scenario = [...SCENARIO, file('state.json', STATE)];

function loadLava(files, vents) {
  const { start, vents: all } = loadScenario(files, { size: 0, vents }, () => 0.5, ignore);
  const numbers = [start.molten, start.solid, start.momentum, ...all.map(({ discharges }) => discharges)];
  expect(numbers.every((values) => values.every(Number.isFinite))).toBe(true);
}

test.for(scenario)("lava's $name", (own) => {
  const others = scenario.filter((each) => each !== own);
  return fuzz([textOf(own.bytes)], (text) => loadLava([...others, file(own.name, text)], ''), [DataError], 100);
});

test("lava's vents", () => fuzz(['5,3,7.5; 9,2'], (vents) => loadLava(scenario, vents), [DataError], 100));
