/** Turns each kind of operator into a WGSL function. */
import { usage } from '../gpu/errors';
import { RecentCache } from '../gpu/recent-cache';
import { BindingError } from '../wgsl/errors';
import { type Layout, scalarLayout, vectorLayout } from '../wgsl/layout';
import { EXPRESSION_FUNCTION, functionOfExpression, type Meaning } from '../wgsl/operators/expression';
import { describeValue, isNumbers } from '../wgsl/scalars';
import { shaderFromSource } from '../wgsl/shader';
import { LoadedFunction, type Offer, type Operator, type Resolved } from './operator';
import { gpuFunctionOf } from './typescript/handle';

export const POSITIONS = ['i', 'column', 'row', 'layer'];

export function resolveOperator(operator: Operator, offer: Offer): Resolved {
  if (typeof operator === 'string') return resolveExpression(operator, offer);
  if (operator instanceof LoadedFunction) return operator;
  const marked = gpuFunctionOf(operator);
  if (marked) return marked.asOperator(offer);
  if (operator?.constructor === Object && !('kind' in operator))
    throw usage("The operator comes before the options, as in gpu.scan(x, 'a + b', { exclusive: true }).");
  throw usage(
    `An operator is a WGSL expression, a function of a .wgsl file that is not @compute, or a function that starts with 'use gpu'; but got ${describeValue(operator)}.`,
  );
}

function meaningOf(name: string, { value, layout }: Offer['named'][string]): Meaning {
  if (layout) return { array: layout };
  if (typeof value === 'number') return 'number';
  if (typeof value === 'boolean') return 'bool';
  if (Array.isArray(value) && value.length >= 2 && value.length <= 4)
    return { value: vectorLayout(value.length, 'f32') };
  const advice = isNumbers(value) ? 'Upload it with gpu.array.' : 'A WGSL function can take other types.';
  throw new BindingError(
    `An expression takes GPU arrays, numbers, booleans and lists of 2 to 4 numbers, but ${name} is ${describeValue(value)}. ${advice}`,
  );
}

const expressions = new RecentCache<Resolved>(1024);

/** A struct's name does not tell its members, which the user may have edited. */
const keyOf = (layout?: Layout) => (layout?.kind === 'struct' ? JSON.stringify(layout) : layout?.name);

function resolveExpression(text: string, { leading, named, rank, result, place }: Offer): Resolved {
  const names = new Map<string, Meaning>();
  let key = `${text}\n${place?.file}:${place?.line} ${rank} ${keyOf(result)}`;
  for (const { name, layout } of leading) key += ` ${name}=${keyOf(layout)}`;
  for (const name in named) {
    const meaning = meaningOf(name, named[name]);
    names.set(name, meaning);
    key += ` ${name}:${typeof meaning === 'string' ? meaning : 'array' in meaning ? keyOf(meaning.array) : `[${meaning.value.name}]`}`;
  }
  return expressions.get(key, () => {
    for (const name of POSITIONS) if (!names.has(name)) names.set(name, { value: scalarLayout('u32') });
    const { code, aliases } = functionOfExpression(text, { leading, names, rank, result, place });
    const shader = shaderFromSource('expression', code);
    return {
      shader: place ? { ...shader, locate: () => place } : shader,
      name: EXPRESSION_FUNCTION,
      label: place ? `line${place.line}` : EXPRESSION_FUNCTION,
      aliases,
    };
  });
}
