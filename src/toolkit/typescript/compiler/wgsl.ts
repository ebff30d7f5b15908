/** Has TypeGPU write the WGSL. Its code arrives with every type spelled out, so it converts and folds nothing itself. */
import { parseExpressionAt } from 'acorn';
import { transpileFn } from 'tinyest-for-wgsl';
import { tgpu } from 'typegpu';
import { type Snippet, snip, WgslGenerator } from 'typegpu/~internal';
import * as d from 'typegpu/data';
import type { Place } from '../../../wgsl/errors';
import { type Layout, namedLayout } from '../../../wgsl/layout';
import type { Shader } from '../../../wgsl/shader';
import { generatedShader } from '../../kernels/generated';
import type { Site } from '../handle';
import { HELPERS } from './helpers';
import type { Program } from './program';
import type { Instance, Unit } from './scope';
import { BOOL, isBuffer, VOID } from './types';

type Expression = Parameters<WgslGenerator['_expression']>[0];
type Statement = Parameters<WgslGenerator['_statement']>[0];
type Schema = d.AnyWgslData;

/** Adds the calls that the checker writes: `$literal`, `$make`, `$builtin` and `$line`. */
class Generator extends WgslGenerator {
  constructor(private readonly schemaNamed: (name: string) => Schema) {
    super();
  }

  protected override _expression(node: Expression): Snippet {
    const [, callee, args] = Array.isArray(node) ? (node as unknown[]) : [];
    if (!Array.isArray(args) || !/^\$(literal|make|builtin)$/.test(`${callee}`)) return super._expression(node);
    const schema = this.schemaNamed(args[0][1]);
    const result = (code: string) => snip(code, schema, 'runtime');
    const values = (from: number) => args.slice(from).map((arg) => this._expression(arg));
    if (callee === '$make') return result(this.typeInstantiation(schema, values(1)).value);
    const text: string = args[1][1];
    if (callee === '$literal') {
      if (schema === d.bool) return result(text);
      return result(
        schema === d.i32 && Number(text) === -(2 ** 31)
          ? `i32(${text})`
          : this.numericLiteral(Number(text), schema).value,
      );
    }
    const operands = values(2);
    if (text === '/') return result(this.emitBinaryOp(operands[0], '/', operands[1]));
    return result(text === '&' ? `&${this.ctx.resolveSnippet(operands[0]).value}` : this.emitCall(text, [], operands));
  }

  protected override _statement(node: Statement) {
    const [, callee, args] = Array.isArray(node) ? (node as unknown[]) : [];
    if (callee !== '$line') return super._statement(node);
    return { code: `${this.ctx.pre}// ${(args as string[][])[0][1]}`, definesInNearestScope: false };
  }
}

function schemasOf(unit: Unit) {
  const structs = new Map<string, Schema>();
  const schemaOf = (type: Layout): Schema => {
    if (type.kind === 'array') return d.arrayOf(schemaOf(type.element), type.count ?? 0);
    if (type.kind !== 'struct')
      return type === VOID ? d.Void : Reflect.get(d, type.kind === 'scalar' ? type.scalar : type.name);
    const members = type.members.map(({ name, layout, offset }, index) => {
      // The room up to the next member stands for any @align and @size.
      const room = (type.members[index + 1]?.offset ?? type.size) - offset;
      const padded =
        room - layout.size >=
        (type.members[index + 1]?.layout.align ?? Math.max(...type.members.map((m) => m.layout.align)));
      return [name, padded ? d.size(room, schemaOf(layout)) : schemaOf(layout)];
    });
    if (!structs.has(type.name))
      structs.set(
        type.name,
        d.struct(Object.fromEntries(members)).$name(type.name.startsWith('{') ? 'Fields' : type.name),
      );
    return structs.get(type.name) as Schema;
  };
  return {
    schemaOf,
    named: (name: string) => schemaOf(unit.types.get(name) ?? (name === 'bool' ? BOOL : namedLayout(name))),
  };
}

function helperNamed(name: string) {
  const [, parameters, result] = /^\((.*?)\) -> (\w+)/.exec(HELPERS[name]) as string[];
  const types = parameters.split(',').map((parameter) => Reflect.get(d, parameter.slice(-3)));
  return tgpu.fn(types, Reflect.get(d, result))(HELPERS[name]).$name(`js_${name}`);
}

/** A line belongs to the nearest comment above it in its function. */
function locator(code: string, { file, line }: Site): (line: number) => Place {
  const lines = code.split('\n');
  return (number) => {
    const above = lines.slice(0, number).findLast((text) => /^(\s+\/\/ |fn |@)/.test(text));
    const [, name, at] = /^\s+\/\/ (.*):(\d+)$/.exec(above ?? '') ?? [];
    return name ? { file: name, line: Number(at) } : { file, line };
  };
}

/**
 * `template` calls the program as `ENTRY`, and names its argument types `TYPE_0` and so on, and its result's `RESULT`.
 * Where there are `bindings`, argument k is at binding k, and is read as `ARGUMENT_k`.
 */
export function shaderOf(
  site: Site,
  { unit, entry, given, parameters }: Program,
  template: string,
  bindings: boolean,
): Shader {
  const { schemaOf, named } = schemasOf(unit);
  const externals: Record<string, object> = { RESULT: schemaOf(entry.result) };
  for (const [index, type] of given.entries()) externals[`TYPE_${index}`] = schemaOf(type);
  const names = parameters.map(({ name }, index) => (/^[a-z]\w*$/i.test(name) ? name : `argument${index}`));
  const entries = given.map((type, index) => {
    if (!isBuffer(type)) return [names[index], { uniform: type === BOOL ? d.u32 : schemaOf(type) }];
    const element = schemaOf(type.element);
    const storage = (n: number) => d.arrayOf(unit.atomic.has(index) ? d.atomic(element as d.U32) : element, n);
    return [names[index], { storage, access: unit.written.has(index) ? 'mutable' : 'readonly' }];
  });
  const layout = bindings ? tgpu.bindGroupLayout(Object.fromEntries(entries)).$idx(0) : undefined;
  if (layout) externals.ARGUMENTS = layout;

  const shared = new Map<string, unknown>();
  for (const { name, label, type, numbers } of unit.tables)
    shared.set(name, tgpu.const(schemaOf(type) as d.WgslArray<d.F32>, numbers).$name(label));
  const define = ({ label, parameters: all, result, body }: Instance) => {
    const passed = all.filter(({ type }) => !isBuffer(type));
    const source = `(${passed.map(({ name }) => name)}) => {${body.gpu}\n}`;
    const { params, body: tree, externalNames } = transpileFn(parseExpressionAt(source, 0, { ecmaVersion: 'latest' }));
    const valueNamed = (chain: string) => {
      const [name, member] = chain.split('.');
      const array = all.find((parameter) => parameter.name === name)?.type;
      if (array && isBuffer(array)) {
        const whole = layout?.$[names[array.binding]] as unknown[];
        return member ? whole.length : whole;
      }
      if (name === '$helper' && !shared.has(chain)) shared.set(chain, helperNamed(member));
      return shared.get(chain);
    };
    const getters = Object.fromEntries([...externalNames.keys()].map((chain) => [chain, () => valueNamed(chain)]));
    // This is what TypeGPU's own build plugin leaves for it.
    const implementation = () => {};
    const registry = globalThis as { __TYPEGPU_META__?: WeakMap<object, object> };
    registry.__TYPEGPU_META__ ??= new WeakMap();
    registry.__TYPEGPU_META__.set(implementation, {
      v: 2,
      name: label,
      ast: { params, body: tree },
      externals: getters,
    });
    return tgpu.fn(
      passed.map(({ type }) => schemaOf(type)),
      schemaOf(result),
    )(implementation as never);
  };
  for (const instance of unit.instances) shared.set(instance.name, define(instance));
  externals.ENTRY = shared.get(entry.name) as object;
  const text = template.replace(/ARGUMENT_(\d+)/g, (_, index) => `ARGUMENTS.$.${names[index]}`);
  const used = Object.fromEntries(Object.entries(externals).filter(([name]) => text.includes(name)));
  const code = tgpu.resolve({ template: text, externals: used, unstable_shaderGenerator: new Generator(named) });
  return { ...generatedShader(site.name, code), locate: locator(code, site) };
}
