/** Checks a function once for each list of argument types that it is called with. */
import type { AnyNode, Identifier } from 'acorn';
import type { Layout } from '../../../wgsl/layout';
import type { Capture } from './captures';
import { callOf, commonType, Expressions } from './expressions';
import { type Instance, Scope, StartOver, type Unit } from './scope';
import { asDeclared, Statements } from './statements';
import { F32, fits, isBuffer, isInteger, isNumber, refuse, refuseUnknownAnnotation, VOID } from './types';
import { type Code, converted, joined, owned, type Value } from './value';

function assignedNames(node: unknown): string[] {
  if (typeof node !== 'object' || !node) return [];
  const part = node as AnyNode;
  const target = part.type === 'AssignmentExpression' ? part.left : part.type === 'UpdateExpression' && part.argument;
  return [
    ...(target && target.type === 'Identifier' ? [target.name] : []),
    ...Object.values(node).flatMap(assignedNames),
  ];
}

function resultAnnotation({ site, node }: Scope): string | undefined {
  const header = Object.keys(site.types)
    .map(Number)
    .filter((offset) => offset < site.text.length - (node.end - node.body.start));
  const closing = header.find((offset) => site.text[offset - 1] === ')');
  return closing === undefined ? undefined : site.types[closing];
}

function checkBody(scope: Scope, given: Layout[], wanted: (Layout | undefined)[]): Omit<Instance, 'name'> {
  const { params, body } = scope.node;
  const statements = new Statements(new Expressions(scope, callFunction));
  const assigned = assignedNames(body);
  const prologue: Code[] = [scope.lineMark(scope.node)];
  const parameters = params.map((node, index) => {
    const { name } = node as Identifier;
    const type = given[index];
    const { code } = scope.declare(name, { type, kind: 'parameter' });
    const value = scope.within(node, () => asDeclared({ type, ...code }, scope.settled.get(node) ?? wanted[index]));
    // WGSL's parameters cannot be assigned to.
    if (!isBuffer(type) && (value.type !== type || assigned.includes(name)))
      prologue.push(
        statements.bind(name, 'parameter', value, scope.typeNamed(scope.annotationOf(node)) ? undefined : node),
      );
    return { name: code.gpu, type };
  });
  const checked = statements.list(body.body);
  let result = scope.settled.get(body);
  const values = scope.returned.filter(({ type }) => type !== VOID);
  if (values.length && !result) {
    scope.settled.set(
      body,
      scope.within(body, () => commonType(values)),
    );
    throw new StartOver();
  }
  if (result?.kind === 'array' && result.count === undefined) result = asDeclared(values[0], result).type;
  if (result && result !== VOID && !checked.ends)
    scope.within(body, () => refuse(`${scope.site.name} can reach its end without returning a value.`));
  return {
    label: scope.site.name,
    parameters,
    result: result ?? VOID,
    body: joined([...prologue, checked], '\n'),
    writes: scope.stores > 0,
  };
}

/** Parameters arrive as `given`, and are converted to `wanted`. `result` is the type to return, if that is not left to the function. */
export function instantiate(
  unit: Unit,
  capture: Capture,
  given: Layout[],
  wanted: (Layout | undefined)[] = [],
  result?: Layout,
): Instance {
  const key = given.map((type) => (isBuffer(type) ? type.binding : type.name)).join();
  const known = unit.instancesOf.get(capture) ?? new Map<string, Instance>();
  unit.instancesOf.set(capture, known);
  const found = known.get(key);
  if (found) return found;
  const { site } = new Scope(unit, capture);
  // One site may be several closures that call each other, so only a long chain is taken for recursion.
  if (unit.calling.filter((caller) => caller === site).length > 16)
    refuse(`${site.name} calls itself, which a GPU cannot do. Use a loop.`);
  unit.calling.push(site);
  const settled = new Map<AnyNode, Layout>();
  for (const type of given) unit.note(type);
  for (const atomics = unit.atomic.size; ; ) {
    const scope = new Scope(unit, capture, settled);
    const returns = scope.typeNamed(resultAnnotation(scope)) ?? result;
    if (returns) settled.set(scope.node.body, returns);
    try {
      const checked = checkBody(scope, given, wanted);
      const instance = { name: `$f${unit.instances.length}`, ...checked };
      unit.instances.push(instance);
      unit.calling.pop();
      known.set(key, instance);
      return instance;
    } catch (error) {
      // A new atomic array changes the functions that are already written, too.
      if (!(error instanceof StartOver) || unit.atomic.size > atomics) throw error;
    }
  }
}

function callFunction(scope: Scope, callee: Capture, values: Value[]): Value {
  const inner = new Scope(scope.unit, callee);
  const { params } = inner.node;
  if (params.length !== values.length)
    refuse(`${inner.site.name} needs ${params.length} arguments, but got ${values.length}.`);
  // A constant for a parameter of no particular type joins the integers beside it, and is otherwise a float.
  const numbers = values.filter(({ type, loose }) => !loose && type.kind === 'scalar').map(({ type }) => type);
  const beside = numbers.every(isInteger) ? numbers[0] : undefined;
  const args = values.map((value, index) => {
    const declared = inner.typeNamed(inner.annotationOf(params[index]));
    if (!declared && isNumber(value.type)) refuseUnknownAnnotation(inner.annotationOf(params[index]));
    if (declared || !value.loose) return asDeclared(value, declared);
    return converted(
      value,
      value.loose === 'whole' && beside?.kind === 'scalar' && fits(Number(value.constant), beside) ? beside : F32,
    );
  });
  const instance = instantiate(
    scope.unit,
    callee,
    args.map(({ type }) => type),
  );
  scope.risks++;
  if (instance.writes) scope.stores++;
  // The callee may store to the array that an argument is a part of.
  return callOf(instance, instance.writes ? args.map((arg) => (isBuffer(arg.type) ? arg : owned(arg))) : args);
}
