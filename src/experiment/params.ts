/** From declared parameters, a preset and the user's choices to the values of one run. */
import { usage } from '../gpu/errors';
import type { ParamRole, ParamSpec, ParamValue, ParamValues } from '../report/params';

export type Specs = Record<string, ParamSpec>;

export const refuseUnknown = (what: string, name: string, known: string[]) =>
  usage(
    `There is no ${what} named ${name}. ${known.length ? `Choose from: ${known.join(', ')}` : 'This experiment has none'}.`,
  );

function converted(name: string, spec: ParamSpec, given: ParamValue): ParamValue {
  const refuse = (wanted: string) => usage(`${name} must be ${wanted}, but is ${JSON.stringify(given)}.`);
  const text = String(given).trim();
  if (spec.kind === 'text') return String(given);
  if (spec.kind === 'bool' || spec.kind === 'choice') {
    const choices = spec.choices ?? [true, false];
    const choice = choices.find((candidate) => String(candidate) === text);
    if (choice === undefined) throw refuse(`one of ${choices.join(', ')}`);
    return choice;
  }
  const value = text ? Number(text.replaceAll('_', '')) : Number.NaN;
  if (!(spec.kind === 'int' ? Number.isInteger(value) : Number.isFinite(value)))
    throw refuse(spec.kind === 'int' ? 'a whole number' : 'a number');
  if (value < (spec.min ?? -Infinity)) throw refuse(`at least ${spec.min}`);
  if (value > (spec.max ?? Infinity)) throw refuse(`at most ${spec.max}`);
  return value;
}

/** The chosen values, converted to their parameters' types and held to their declared ranges. */
export function checkedChoices(specs: Specs, chosen: ParamValues): ParamValues {
  return Object.fromEntries(
    Object.entries(chosen).map(([name, value]) => {
      if (!Object.hasOwn(specs, name)) throw refuseUnknown('parameter', name, Object.keys(specs));
      return [name, converted(name, specs[name], value)];
    }),
  );
}

export const withChanges = (specs: Specs, changes: Record<string, Partial<ParamSpec>>): Specs =>
  Object.fromEntries(Object.entries(specs).map(([name, spec]) => [name, { ...spec, ...changes[name] }]));

export const valuesOf = (specs: Specs, chosen: ParamValues): ParamValues =>
  Object.fromEntries(Object.entries(specs).map(([name, spec]) => [name, chosen[name] ?? spec.default]));

const READERS = {
  input: ['input'],
  expected: ['input', 'live'],
  'a CPU variant': ['input', 'live', 'cpu'],
  "a CPU variant's setup": ['input', 'cpu'],
  setup: ['input', 'tuning'],
} satisfies Record<string, ParamRole[]>;

/** Hides the parameters whose change would not run `reader` again, so that no stale result can come of them. */
export function visibleTo(reader: keyof typeof READERS, specs: Specs, values: ParamValues): ParamValues {
  const visible: ParamValues = {};
  for (const [name, { role }] of Object.entries(specs)) {
    if ((READERS[reader] as ParamRole[]).includes(role)) visible[name] = values[name];
    else {
      Object.defineProperty(visible, name, {
        get() {
          throw usage(
            `${name} has the role '${role}', so ${reader} cannot read it. Change its role, or read it elsewhere.`,
          );
        },
      });
    }
  }
  return visible;
}
