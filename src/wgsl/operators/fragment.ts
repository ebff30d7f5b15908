/** A function cut out of its module with all that it uses, in a form that can be pasted into another. */
import {
  type AbstractElem,
  type DeclIdentElem,
  type FnElem,
  refDecl,
  resolveTypeRef,
  type TypeRefElem,
  typeOfDecl,
} from 'wesl/core';
import type { Place } from '../errors';
import { type Layout, scalarLayout } from '../layout';
import { declared, functionName, lineAt, type Module, reach, textOf, walk } from '../parse';
import { type Binding, layoutOf } from '../reflect';
import type { Shader } from '../shader';

/** A `bool` is held as a `u32`. Other types that memory cannot hold have no layout. */
export interface ValueType {
  layout?: Layout;
  isBool: boolean;
}

/** A module-scope name, which whoever pastes the fragment chooses anew. */
export type Reference = { own: string } | { struct: Layout } | { binding: Binding };

export interface Fragment {
  name: string;
  place: Place;
  parameters: ({ name: string } & ValueType)[];
  result: ValueType;
  bindings: Binding[];
  overrides: string[];
  /** The bindings that it assigns to. */
  written: string[];
  extensions: string[];
  lines: { pieces: (string | Reference)[]; place: Place }[];
}

/** The functions that return something, which no compute entry point does. */
export const functionsOf = (module: Module) =>
  declared(module, 'fn')
    .filter((fn) => fn.returnType)
    .map((fn) => ({
      name: functionName(fn),
      header: textOf(module, { start: fn.name.start, end: fn.body.start }).trim(),
      result: valueType(module, fn.returnType).layout,
    }));

function valueType(module: Module, written: TypeRefElem | undefined): ValueType {
  const type = written && resolveTypeRef(written, module);
  const isBool = type?.kind === 'scalar' && type.scalar === 'bool';
  return { isBool, layout: isBool ? scalarLayout('u32') : type && layoutOf(module, type) };
}

type Declaration = Extract<AbstractElem, { start: number }>;

const fragments = new WeakMap<Shader, Map<string, Fragment>>();

export function fragmentOf(shader: Shader, name: string): Fragment {
  const known = fragments.get(shader) ?? new Map<string, Fragment>();
  const fragment = known.get(name) ?? cut(shader, name);
  fragments.set(shader, known.set(name, fragment));
  return fragment;
}

function cut(shader: Shader, name: string): Fragment {
  const { module } = shader;
  const root = declared(module, 'fn').find((fn) => functionName(fn) === name) as FnElem;
  const needed = new Set<Declaration>([root]);
  const bindings = new Set<Binding>();

  function referenceTo(declaration: Declaration, own: string): Reference {
    const binding = shader.bindings.find((candidate) => candidate.name === own);
    if (binding) {
      bindings.add(binding);
      return { binding };
    }
    const struct = declaration.kind === 'struct' && layoutOf(module, typeOfDecl(declaration.name.ident, module));
    if (struct) return { struct };
    needed.add(declaration);
    return { own };
  }

  const lines: Fragment['lines'] = [];
  // The set grows as its members are walked.
  for (const declaration of needed) {
    const { start, ident } = nameOf(declaration);
    const uses = new Map<number, [string, Reference]>([[start, [ident.originalName, { own: ident.originalName }]]]);
    walk(declaration, (element) => {
      if (element.kind !== 'ref' && element.kind !== 'type') return;
      const used = element.kind === 'ref' ? element.ident : element.name;
      const target = refDecl(used, module.bindings);
      if (target?.isGlobal && target.declElem)
        uses.set(element.start, [used.originalName, referenceTo(target.declElem, used.originalName)]);
    });
    lines.push(...linesOf(shader, declaration, uses));
  }

  const { assigned } = reach(module, root.body);
  return {
    name,
    place: shader.locate(lineAt(module.code, root.start)),
    parameters: root.params.map(({ name }) => ({
      name: name.decl.ident.originalName,
      ...valueType(module, name.typeRef),
    })),
    result: valueType(module, root.returnType),
    bindings: [...bindings],
    overrides: [...needed].filter(({ kind }) => kind === 'override').map((found) => nameOf(found).ident.originalName),
    written: [...bindings].map((binding) => binding.name).filter((binding) => assigned.has(binding)),
    extensions: shader.extensions,
    lines,
  };
}

function nameOf(declaration: Declaration): DeclIdentElem {
  const { name } = declaration as { name: DeclIdentElem | { decl: DeclIdentElem } };
  return 'decl' in name ? name.decl : name;
}

/** Without the declaration's attributes: two copies of an override cannot share an `@id`. */
function linesOf({ module, locate }: Shader, declaration: Declaration, uses: Map<number, [string, Reference]>) {
  const attributesEnd = ('attributes' in declaration && declaration.attributes?.at(-1)?.end) || 0;
  let at = Math.max(declaration.start, attributesEnd);
  const firstLine = lineAt(module.code, at);
  return module.code
    .slice(at, declaration.end)
    .split('\n')
    .map((text, index) => {
      const pieces: (string | Reference)[] = [];
      let copied = 0;
      for (let column = 0; column < text.length; column++) {
        const use = uses.get(at + column);
        if (!use) continue;
        pieces.push(text.slice(copied, column), use[1]);
        copied = column + use[0].length;
      }
      at += text.length + 1;
      return { pieces: [...pieces, text.slice(copied).trimEnd()], place: locate(firstLine + index) };
    });
}
