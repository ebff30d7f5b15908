/** A function with all that it calls, checked for one list of argument types. */
import type { Identifier } from 'acorn';
import type { Layout } from '../../../wgsl/layout';
import type { GpuFunction, Site } from '../handle';
import { Capture } from './captures';
import { evaluate } from './cpu';
import { instantiate } from './functions';
import { type Instance, Scope, StartOver, Unit } from './scope';

export interface Parameter {
  name: string;
  annotation?: string;
  declared?: Layout;
}

export interface Program {
  unit: Unit;
  entry: Instance;
  parameters: Parameter[];
  /** The types that the arguments arrive as. */
  given: Layout[];
}

/** `wanted` has the types that arguments are converted to. */
export type Signature = (parameters: Parameter[]) => {
  given: Layout[];
  wanted?: (Layout | undefined)[];
  result?: Layout;
};

function compile(capture: Capture, signature: Signature): Program {
  for (const atomic = new Set<number>(); ; ) {
    const unit = new Unit(atomic);
    const scope = new Scope(unit, capture);
    try {
      return scope.within(scope.node, () => {
        const parameters = scope.node.params.map((node) => {
          const annotation = scope.annotationOf(node);
          return { name: (node as Identifier).name, annotation, declared: scope.typeNamed(annotation) };
        });
        const { given, wanted, result } = signature(parameters);
        return { unit, parameters, given, entry: instantiate(unit, capture, given, wanted, result) };
      });
    } catch (error) {
      if (!(error instanceof StartOver)) throw error;
    }
  }
}

const KEPT_PER_SITE = 32;
const kept = new WeakMap<Site, { key: string; capture: Capture; made: unknown }[]>();

/** Compiles, unless that was done for this `key` and for what the function captures now. */
export function compiled<Made>(
  marked: Pick<GpuFunction, 'site' | 'captured'>,
  key: string,
  signature: Signature,
  finish: (program: Program) => Made,
): Made {
  const known = kept.get(marked.site) ?? [];
  for (const entry of known)
    if (entry.key === key && entry.capture.membersHoldIn(marked.captured)) return entry.made as Made;
  const capture = new Capture(undefined, marked);
  const made = finish(compile(capture, signature));
  kept.set(marked.site, [{ key, capture, made }, ...known.slice(0, KEPT_PER_SITE - 1)]);
  return made;
}

/** Evaluates JavaScript that can call the program's functions. */
export function onCpu({ unit }: Program, expression: string): unknown {
  const tables = unit.tables.map(({ name, numbers }) => `const ${name} = [${numbers}];`);
  const functions = unit.instances.map(
    ({ name, parameters, body }) =>
      `function ${name}(${parameters.map((parameter) => `_${parameter.name}`)}) {${body.cpu}\n}`,
  );
  return evaluate(expression, [...tables, ...functions].join('\n'));
}
