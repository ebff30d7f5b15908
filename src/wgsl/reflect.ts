/** What a WGSL module offers to the host: entry points, bindings, overrides, structs and constants. */
import { evalConstExpr, type GlobalVarElem, type StructElem, type Type, typeOfDecl } from 'wesl/core';
import {
  arrayLayout,
  type Layout,
  matrixLayout,
  type Scalar,
  type StructLayout,
  scalarLayout,
  structLayout,
  vectorLayout,
} from './layout';
import { attributeNumber, computeEntries, declared, functionName, type Module, reach } from './parse';

export type Resource =
  | { kind: 'buffer'; space: 'uniform' | 'storage'; writable: boolean; layout: Layout }
  | { kind: 'texture'; name: string; sampled?: string; format?: string; access?: string }
  | { kind: 'sampler'; comparison: boolean };

export const isWritable = (resource: Resource) =>
  resource.kind === 'texture' ? /write/.test(resource.access ?? '') : resource.kind === 'buffer' && resource.writable;

export interface Binding {
  name: string;
  group: number;
  binding: number;
  resource: Resource;
}

export interface EntryPoint {
  name: string;
  /** Those that it uses, directly or through calls. */
  bindings: Binding[];
  /** The bindings that it is seen to assign to. */
  assigned: Set<string>;
}

export const storageBufferCount = ({ bindings }: EntryPoint) =>
  bindings.filter(({ resource }) => resource.kind === 'buffer' && resource.space === 'storage').length;

export interface Override {
  name: string;
  /** What WebGPU knows it by: its `@id`, if it has one. */
  key: string;
  scalar: string;
  required: boolean;
}

export type Constants = Record<string, number | boolean>;

export interface Reflection {
  entryPoints: EntryPoint[];
  bindings: Binding[];
  overrides: Override[];
  structs: StructLayout[];
  constants: Constants;
  /** The names after `enable`. */
  extensions: string[];
}

/** Declarations that cannot be understood are left out; the browser's compiler says what is wrong with them. */
export function reflect(module: Module): Reflection {
  const bindings = new Map(
    declared(module, 'gvar').flatMap((variable) => {
      const binding = bindingOf(module, variable);
      return binding ? [[variable, binding] as const] : [];
    }),
  );
  return {
    bindings: [...bindings.values()],
    entryPoints: computeEntries(module).map((fn) => {
      const { declarations, assigned } = reach(module, fn.body);
      const used = [...bindings].flatMap(([variable, binding]) => (declarations.has(variable) ? [binding] : []));
      return { name: functionName(fn), bindings: used, assigned };
    }),
    overrides: declared(module, 'override').map((override) => {
      const { ident } = override.name.decl;
      const type = typeOfDecl(ident, module);
      const key = String(attributeNumber(module, override, 'id') ?? ident.originalName);
      return {
        name: ident.originalName,
        key,
        scalar: type.kind === 'scalar' ? type.scalar : 'f32',
        required: !override.init,
      };
    }),
    structs: declared(module, 'struct').flatMap(
      (struct) => (layoutOf(module, typeOfDecl(struct.name.ident, module)) as StructLayout | undefined) ?? [],
    ),
    constants: Object.fromEntries(
      declared(module, 'const').flatMap(({ name, init }) => {
        const constant = init && evalConstExpr(init, module);
        if (constant?.kind !== 'scalar') return [];
        const { value } = constant;
        return [[name.decl.ident.originalName, typeof value === 'boolean' ? value : Number(value)]];
      }),
    ),
    extensions: declared(module, 'directive').flatMap(({ directive }) =>
      directive.kind === 'enable' ? directive.extensions.map((extension) => extension.name) : [],
    ),
  };
}

function bindingOf(module: Module, variable: GlobalVarElem): Binding | undefined {
  const group = attributeNumber(module, variable, 'group');
  const binding = attributeNumber(module, variable, 'binding');
  if (group === undefined || binding === undefined) return undefined;
  const { ident } = variable.name.decl;
  const place = { name: ident.originalName, group, binding };
  const type = typeOfDecl(ident, module);
  if (type.kind === 'sampler') return { ...place, resource: type };
  if (type.kind === 'texture') return { ...place, resource: { ...type, sampled: type.sampled?.scalar } };
  const layout = layoutOf(module, type);
  const [space, access] = (variable.template ?? []).map((word) => word.name);
  if (!layout || (space !== 'uniform' && space !== 'storage')) return undefined;
  return { ...place, resource: { kind: 'buffer', space, writable: access === 'read_write', layout } };
}

/** Undefined for a type that is not host-shareable. */
export function layoutOf(module: Module, type: Type): Layout | undefined {
  if (type.kind === 'struct') {
    const declarations = (type.structElem as StructElem).members;
    const fields = type.members.flatMap(({ name, type: memberType }, i) => {
      const layout = layoutOf(module, memberType);
      const [align, size] = ['align', 'size'].map((name) => attributeNumber(module, declarations[i], name));
      return layout ? [{ name, layout, align, size }] : [];
    });
    return fields.length && fields.length === declarations.length ? structLayout(type.name, fields) : undefined;
  }
  if (type.kind === 'scalar') return /^[fui]\d/.test(type.scalar) ? scalarLayout(type.scalar as Scalar) : undefined;
  const element = 'elem' in type && type.kind !== 'ptr' ? layoutOf(module, type.elem) : undefined;
  if (!element) return undefined;
  if (type.kind === 'array') return arrayLayout(element, type.count);
  if (type.kind === 'vector') return vectorLayout(type.size, element.name as Scalar);
  if (type.kind === 'matrix') return matrixLayout(type.cols, type.rows, element.name as Scalar);
  return element;
}
