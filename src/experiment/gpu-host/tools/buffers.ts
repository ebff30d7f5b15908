/** One binding of one dispatch, before and after it. Only the last one that was asked for is held. */
import { usage } from '../../../gpu/errors';
import type { Captured } from '../../../gpu/tap/snapshot';
import type { TappedDispatch } from '../../../gpu/tap/tapped-dispatch';
import { texelsOf } from '../../../gpu/texture';
import type { Question } from '../../../report/sheet';
import { textOf, valueNamed } from '../../../wgsl/parse';
import { isWritable } from '../../../wgsl/reflect';
import { failureOf } from '../../problems';
import { bindingTable, type Part, partsOf, texelPart } from '../../sheets/binding-table';
import { Sheet } from '../../sheets/sheet';
import { Enough, handled, type Reruns } from './reruns';

export interface BindingChoice {
  variant: string;
  dispatch: number;
  binding: string;
  /** Without one: the first. */
  part?: string;
}

interface Contents {
  parts: Part[];
  type: string;
  bytes: Uint8Array;
  before?: Uint8Array;
  note?: string;
}

const holder = () => ({}) as { key?: string; contents?: Contents; sheets?: Map<Part, Sheet> };

export async function askBinding(reruns: Reruns, choice: BindingChoice, question: Question): Promise<unknown> {
  const held = reruns.kept(holder);
  const key = JSON.stringify([choice.variant, choice.dispatch, choice.binding]);
  if (held.key !== key) {
    // The old copy goes before the new one is made.
    Object.assign(held, { key: undefined, contents: undefined, sheets: undefined });
    Object.assign(held, { key, contents: await contentsOf(reruns, choice), sheets: new Map() });
  }
  const { contents, sheets } = held as Required<typeof held>;
  const { parts, type, bytes, before, note } = contents;
  const part = parts.find(({ name }) => name === choice.part) ?? parts[0];
  const listed = parts.length > 1 ? { names: parts.map(({ name }) => name), shown: part.name } : undefined;
  const sheet = sheets.get(part) ?? new Sheet({ ...bindingTable(part, type, bytes, before), note }, listed);
  sheets.set(part, sheet);
  return sheet.answer(question);
}

/** Both sides come from one rerun, so that they belong together even where a race decides the values. */
async function contentsOf(reruns: Reruns, { variant, dispatch: index, binding }: BindingChoice): Promise<Contents> {
  let before: Promise<Contents> | undefined;
  let after: Promise<Contents> | undefined;
  const watching = reruns.watch(variant, {
    before(dispatch) {
      if (dispatch.index === index && mayWrite(dispatch, binding)) before = handled(read(dispatch, binding));
    },
    after(dispatch) {
      if (dispatch.index < index) return;
      after ??= handled(read(dispatch, binding));
      throw new Enough();
    },
  });
  try {
    await watching;
    if (after) return { ...(await after), before: (await before)?.bytes };
  } catch (error) {
    const contents = await reruns.to(variant, index, 'before', (dispatch) => read(dispatch, binding));
    return { ...contents, note: `Shown before the dispatch, which fails: ${failureOf(error).message}` };
  }
  throw usage(`${variant} has no dispatch ${index}.`);
}

const mayWrite = ({ kernel }: TappedDispatch, name: string) =>
  kernel.entry.bindings.some((binding) => binding.name === name && isWritable(binding.resource));

async function read(dispatch: TappedDispatch, name: string): Promise<Contents> {
  const { entry, shader } = dispatch.kernel;
  const captured: Captured | undefined = (await dispatch.snapshot([name]))[name];
  if (!captured) throw usage(`${entry.name} does not use ${name}.`);
  if (captured.kind === 'unreadable') throw usage(captured.reason);
  const { bytes, binding } = captured;
  if (captured.kind === 'texture') {
    const { format, size, dimension } = captured.shape;
    const { channels, scalar } = texelsOf(format);
    const shape = size.slice(0, dimension === '3d' ? 3 : 2).reverse();
    return { bytes, type: format, parts: [texelPart(name, channels, scalar, shape)] };
  }
  if (binding.resource.kind !== 'buffer') throw usage(`${name} is not a buffer.`);
  const { layout } = binding.resource;
  const arg = dispatch.args[entry.bindings.indexOf(binding)];
  // A layout's name leaves out `atomic`.
  const written = valueNamed(shader.module, 'gvar', name)?.name.typeRef;
  return {
    bytes,
    type: written ? textOf(shader.module, written) : layout.name,
    parts: partsOf(name, layout, bytes.length, arg.kind === 'range' ? arg.shape : undefined),
  };
}
