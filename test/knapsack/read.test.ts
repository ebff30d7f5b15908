import { describe, expect, test } from 'vitest';
import { summarise } from '../../src/samples/knapsack/check';
import { table } from '../../src/samples/knapsack/cpu';
import { toProblem } from '../../src/samples/knapsack/problem';
import { readInstance } from '../../src/samples/knapsack/read';
import { context, problemOf } from './support';

function read(texts, options = {}) {
  const named = typeof texts === 'string' ? { 'items.txt': texts } : texts;
  const files = Object.entries(named).map(([name, text]) => ({ name, bytes: new TextEncoder().encode(text) }));
  const notes = [];
  const all = { capacity: 0, columns: '', weightFirst: false, ...options };
  const { profits, weights, capacity } = readInstance(files, all, (note) => notes.push(note));
  return { profits: [...profits], weights: [...weights], capacity, notes: notes.join(' ') };
}

const lists = { 'a_w.txt': '4\n5\n8\n', 'a_p.txt': ' 7\n 10\n 15\n' };

test.each([
  ['count and capacity', '3 11\n7 4\n10 5\n15 8\n'],
  ['the same from Windows', '\ufeff3 11 \r\n7\t4\r\n\r\n10  5\r\n15 8'],
  ['the same from a spreadsheet', '3;11\n7;4\n10;5\n15;8\n;\n'],
  ['a title and comments', 'Instance of the week, for the class\n# made by hand\n3 11\n7 4 # tent\n10 5\n15 8\n'],
  ['a solution on the last line', '3 11\n7 4\n10 5\n15 8\n1 1 0 \n'],
  ['kplib', '\n3\n11\n\n7 4\n10 5\n15 8\n'],
  ['ids, and the capacity last', '3\n0 7 4\n1 10 5\n2 15 8\n11\n'],
  ['no ids, and the capacity last', '3\n7 4\n10 5\n15 8\n11\n'],
  ['weights first', '3 11\n4 7\n5 10\n8 15\n', { weightFirst: true }],
  ['another capacity', '3 99\n7 4\n10 5\n15 8\n', { capacity: 11 }],
  ['three files', { ...lists, 'a_c.txt': '11' }],
  ['two files', lists, { capacity: 11 }],
  ['a table', 'name,Weight (kg),Value\ntent,4,7\n"pot, large",5,10\nrope,8,15\n', { capacity: 11 }],
  ['a table with totals', 'name;value;cost\na;7,0;4\nb;10;5\nc;15;8\nTotal;32;17\n', { capacity: 11 }],
  ['a table with like names', 'value,profit,weight\n1,7,4\n1,10,5\n1,15,8\n', { capacity: 11 }],
  ['chosen columns', 'kg,price\n4,7\n5,10\n8,15\n', { capacity: 11, columns: 'price, kg' }],
  ['numbered columns', '4,7\n5,10\n8,15\n', { capacity: 11, columns: '1,0' }],
])('reads %s', (_, texts, options) => {
  expect(read(texts, options)).toEqual({
    profits: [7, 10, 15],
    weights: [4, 5, 8],
    capacity: 11,
    notes: expect.stringContaining('3 items, capacity 11. The first item has profit 7 and weight 4.'),
  });
});

test.each([
  ['', /is empty/],
  ['0 5\n', /no items/],
  ['3 11\n7 4\n10 5\n', /promises 3 items, but 2 follow/],
  ['1 11\n7 4\n10 5\n', /promises 1 items, but 2 follow/],
  ['2 11\n7 4\n10\n', /Line 3 should be "profit weight"/],
  ['2 11\n7,5 4\n10 5\n', /Line 2 .* decimals with a point/],
  ['2 11\n7 4\n1O 5\n', /profit on line 3 is "1O"/],
  ['2 11\n7 -4\n10 5\n', /weight on line 2 is "-4"/],
  ['1e-320 11\n7 4\n', /promises/],
  ['2 1e999\n7 4\n10 5\n', /capacity on line 1 is "1e999"/],
  ['2\n0 7 4\n1 10 5\n', /Line 3 should be "capacity"/],
  ['7\n10\n15\n', /NAME_c.txt, NAME_p.txt and NAME_w.txt together/],
  ['profit,weight\n7,4\n', /Set the parameter "capacity"/],
  ['profit,weight\n7,4\n3,-1\n', /"weight" on line 3 is -1/],
  ['profit,cost,size\n7,4,1\n', /"profit", "cost", "size", and it is not clear which column is the weight/],
  [{ ...lists, 'a_w.txt': '4\n5\n' }, /a_p.txt has 3 and a_w.txt has 2/],
  [{ ...lists, 'b_p.txt': '1' }, /b_p.txt is a second profit file/],
  [{ ...lists, 'a_c.txt': '1\n2' }, /just the capacity/],
  [{ 'a_c.txt': '1', 'a_p.txt': '1' }, /without the weights/],
])('refuses %j', (texts, message) => {
  expect(() => read(texts)).toThrow(message);
});

describe('scaling', () => {
  const pairs = (profits, weights) => profits.map((profit, item) => [profit, weights[item]]);

  test.each([
    ['decimals that floats add wrongly', [0.1, 0.2, 0.25], [0.1, 0.2, 0.3], 0.3, { optimum: 0.3, weight: 0.3 }],
    ['a capacity that floats round down', [1, 1], [0.28, 0.01], 0.29, { optimum: 2, weight: 0.29 }],
    ['a capacity between steps', [1, 2], [2, 4], 5.999, { optimum: 2, weight: 4 }],
    ['a common factor past 32 bits', [3e12, 4e12], [2e10, 3e10], 4e10, { optimum: 4e12, weight: 3e10 }],
    ['a total profit past 32 bits', [4e9, 4e9 + 1], [5, 5], 5, { optimum: 4e9 + 1, weight: 5 }],
    ['an item that never fits', [1e30, 1], [2 ** 32 + 1, 1], 2, { optimum: 1, weight: 1 }],
    ['room for everything', [1, 2], [3, 5], 1e300, { optimum: 3, weight: 8 }],
  ])('is exact for %s', (_, profits, weights, capacity, summary) => {
    const problem = problemOf(pairs(profits, weights), capacity);
    expect(summarise(table(problem, context), problem)).toMatchObject(summary);
  });

  test.each([
    [[1, 1], [1 / 3, 1], 1, /weight of item 1, 0.333.*cannot be scaled exactly/],
    [[1, 2 ** 53 + 2], [1, 1], 1, /profit of item 2.*cannot be scaled exactly/],
    [[1, 1], [5e9 + 1, 5e9 + 2], 1e10, /capacity 10,000,000,000 .* the limit is 500,000,000/],
    [[3e9, 3e9 + 1], [1, 1], 2, /may reach 6,000,000,001 .* 32-bit/],
  ])('refuses profits %j with weights %j', (profits, weights, capacity, message) => {
    expect(() => problemOf(pairs(profits, weights), capacity)).toThrow(message);
  });

  test('refuses too many items', () => {
    const ones = new Float64Array(1_000_001).fill(1);
    expect(() => toProblem({ profits: ones, weights: ones, capacity: 1 })).toThrow('the limit is 1,000,000');
  });
});

test('a column that is not used is named', () => {
  expect(read('weight,value,quantity\n9,150,1\n153,200,3\n', { capacity: 400 }).notes).toContain(
    'Not used: "quantity". Each row is one item, taken at most once.',
  );
  expect(read('weight,value\n9,150\n153,200\n', { capacity: 400 }).notes).not.toContain('Not used');
});
