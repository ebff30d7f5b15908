import { expect, test } from 'vitest';
import { param } from '../../src/experiment/param';
import { refuseMalformed } from '../../src/experiment/param-mistakes';

test.each([
  [1000, /must be made with param.int/],
  [undefined, /must be made with param.int/],
  [param.choice([32, 64], { default: 64 }), /a value and then a list that has it, as in param.choice\(64/],
  [param.choice(48, [32, 64]), /a list that has it/],
  [param.choice(1, [1, { label: 'Two' }]), /a list that has it/],
  [param.int({ default: 5, min: 1 }), /takes a number first/],
  [param.bool('yes'), /takes a boolean first/],
  [param.int(5, { role: 'tune' }), /has the role tune. Choose from: input, live, tuning, cpu/],
  [param.float(1, { max: '10' }), /needs a number for max/],
  [param.float(1, { label: { text: 'Size' } }), /needs a string for label/],
  [param.int(5, { min: 9, max: 1 }), /min above its max/],
])('a malformed parameter is named: %j', (n, message) => {
  expect(() => refuseMalformed({ n })).toThrow(message);
});

test('each kind of parameter is accepted as documented', () => {
  const specs = {
    n: param.int(5, { min: 1, max: 9, scale: 'log', unit: 'items', replacedBy: 'points' }),
    x: param.float(0.5, { role: 'live' }),
    kind: param.choice('a', ['a', 'b']),
    on: param.bool(false),
    name: param.text(''),
    threads: param.threads(2),
  };
  expect(() => refuseMalformed(specs)).not.toThrow();
});
