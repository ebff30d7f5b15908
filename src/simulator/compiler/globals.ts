/** Module scope. A declaration is compiled when it is first used, so the rest of a file may be anything. */
import { BindingError, CompileError } from '../../wgsl/errors';
import { attribute, functionName } from '../../wgsl/parse';
import type { AbstractElem, FnElem, GlobalVarElem, OverrideElem, StructElem } from '../../wgsl/tree';
import { UnsupportedError } from '../errors';
import { Body } from './body';
import { initial, plain } from './constructors';
import { materialize } from './conversions';
import { constantValue } from './declarations';
import { constant, constantInteger, typeOf } from './expressions';
import { compileFunction } from './functions';
import { type InMemory, makeValue, type Operand, type Root, type Value } from './operands';
import { isHandle, needFixedSize } from './type-names';
import { isInteger, structType, type Type } from './types';
import { type Instance, type Meaning, type Span, Unit } from './unit';

function declaredName(node: AbstractElem): string | undefined {
  if (node.kind === 'fn' || node.kind === 'struct' || node.kind === 'alias') return node.name.ident.originalName;
  const isTyped = node.kind === 'const' || node.kind === 'override' || node.kind === 'gvar';
  return isTyped ? node.name.decl.ident.originalName : undefined;
}

export class ModuleUnit extends Unit {
  /** The private variables that do not start at zero. */
  readonly initializers: [InMemory, Value][] = [];
  readonly #declarations = new Map(this.shader.module.ast.moduleElem.decls.map((node) => [declaredName(node), node]));
  readonly #meanings = new Map<string, Meaning>();
  readonly #instances = new Map<string, Instance>();
  readonly #underway = new Set<string>();

  #once<Made>(made: Map<string, Made>, key: string, name: string, make: () => Made): Made {
    const known = made.get(key);
    if (known) return known;
    if (this.#underway.has(name)) throw new CompileError(`'${name}' depends on itself, which WGSL does not allow.`);
    this.#underway.add(name);
    const result = make();
    this.#underway.delete(name);
    made.set(key, result);
    return result;
  }

  checkNames(): void {
    for (const node of this.shader.module.ast.moduleElem.decls) {
      const name = declaredName(node);
      const last = name && this.#declarations.get(name);
      if (last && last !== node) throw new CompileError(`'${name}' is declared twice.`, this.placeOf(last as Span));
    }
  }

  global(name: string): Meaning | undefined {
    const node = this.#declarations.get(name);
    if (node?.kind === 'fn') return { form: 'function', fn: node };
    return node && this.#once(this.#meanings, name, name, () => this.at(node as Span, () => this.#meaning(name, node)));
  }

  parameterTypes(fn: FnElem): (Type | undefined)[] {
    const body = new Body(this);
    return fn.params.map(({ name: { typeRef } }) =>
      typeRef && !isHandle(body, typeRef) ? typeOf(body, typeRef) : undefined,
    );
  }

  instantiate(fn: FnElem, args: Operand[]): Instance {
    const name = functionName(fn);
    const key = [
      name,
      ...args.map((arg) => ('root' in arg ? `${arg.root.id} ${arg.root.name} ${arg.type?.name}` : '')),
    ].join();
    return this.#once(this.#instances, key, name, () => compileFunction(this, fn, args));
  }

  #meaning(name: string, node: AbstractElem): Meaning {
    const body = new Body(this);
    if (node.kind === 'const') return constantValue(body, node);
    if (node.kind === 'override') return this.#override(body, name, node);
    if (node.kind === 'gvar') return this.#variable(body, name, node);
    const type = node.kind === 'alias' ? typeOf(body, node.typeRef) : this.#struct(body, name, node as StructElem);
    return { form: 'type', type };
  }

  #struct(body: Body, name: string, node: StructElem): Type {
    const fields = node.members.map((member) => {
      const [align, size] = ['align', 'size'].map(
        (key) => attribute(member, key)?.map((n) => constantInteger(body, n))[0],
      );
      return { name: member.name.name, type: typeOf(body, member.typeRef), align, size };
    });
    return structType(name, fields);
  }

  #initial(body: Body, { name, init }: OverrideElem | GlobalVarElem): Value | undefined {
    return init && plain(initial(constant(body, init), name.typeRef && typeOf(body, name.typeRef)));
  }

  #override(body: Body, name: string, node: OverrideElem): Value {
    const given = this.options.constants?.[name];
    const { typeRef } = node.name;
    const fallback = given === undefined || !typeRef ? this.#initial(body, node) : undefined;
    if (given === undefined && fallback) return fallback;
    const type = typeRef ? typeOf(body, typeRef) : fallback?.type;
    if (given === undefined || type?.kind !== 'scalar')
      throw new BindingError(`The override '${name}' has no default, so it needs a value in \`constants\`.`);
    const number = isInteger(type.scalar) ? Math.trunc(Number(given)) : Number(given);
    return makeValue(type, [type.scalar === 'bool' ? Boolean(given) : materialize(number, type.scalar)]);
  }

  #variable(body: Body, name: string, node: GlobalVarElem): Operand {
    const [space, access] = (node.template ?? []).map((word) => word.name);
    const binding = this.shader.bindings.find((candidate) => candidate.name === name);
    const root: Root = {
      id: `b${this.bindings.length}`,
      space: 'texture',
      name,
      writable: true,
      base: 0,
      actions: new Set(),
    };
    if (binding?.resource.kind === 'texture') {
      this.bindings.push(Object.assign(root, { binding }));
      return { form: 'texture', root };
    }
    const value = this.#initial(body, node);
    const type = value?.type ?? (node.name.typeRef && typeOf(body, node.name.typeRef));
    if (!type) throw new CompileError(`'${name}' needs a type or a value.`);
    if (space !== 'storage') needFixedSize(type);
    if (space === 'private') {
      const operand = this.slot('reference', type);
      this.privateVariables.push({ name, operand });
      if (value) this.initializers.push([operand, value]);
      return operand;
    }
    if (value) throw new CompileError(`Only a var<private> can start with a value. Workgroup memory starts at zero.`);
    if (space === 'workgroup') {
      this.workgroupVariables.push(Object.assign(root, { id: 'w', space, type, base: this.reserve(space, type) }));
    } else if (space === 'storage' || space === 'uniform') {
      if (access && (space === 'uniform' || !/^read(_write)?$/.test(access)))
        throw new CompileError(`var<${space}> cannot have the access mode ${access}.`);
      if (!binding) throw new CompileError(`'${name}' needs @group, @binding and a type that the host can share.`);
      this.bindings.push(Object.assign(root, { space, type, binding, writable: access === 'read_write' }));
    } else if (space) throw new UnsupportedError(`var<${space}>`);
    else throw new CompileError(`'${name}' needs an address space, such as var<private>.`);
    return { form: 'reference', type, root, offset: root.base };
  }
}
