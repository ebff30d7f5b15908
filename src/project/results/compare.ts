/** Puts several people's results into the shape of one run or one sweep, so that the usual charts can draw them together. */
import type { ParamValues } from '../../report/params';
import type { VariantReport } from '../../report/report';
import type { Point, Sweep } from '../../report/sweep/sweep';
import type { OtherResults } from '../others';
import type { Results } from '../shared';

export interface Person extends Results {
  /** Short, and like no other's. */
  label: string;
}

export const READER = 'You';
const LONGEST_NAME = 24;

/** No name can pass for the reader's own. */
export function labelled(others: OtherResults[]): (OtherResults & Person)[] {
  const taken = new Set([READER.toLowerCase()]);
  return others.map((other, index) => {
    const name = other.author
      ?.replace(/[\p{Cc}\p{Cf}]/gu, '')
      .trim()
      .slice(0, LONGEST_NAME);
    const wanted = other.byAuthor ? (name ? `${name} (author)` : 'Author') : name || `Report ${index + 1}`;
    let label = wanted;
    for (let number = 2; taken.has(label.toLowerCase()); number++) label = `${wanted} (${number})`;
    taken.add(label.toLowerCase());
    return { ...other, label };
  });
}

export interface Conditions {
  params?: ParamValues;
  seed?: number;
  data?: string;
  /** Empty where neither the code nor the data is known. */
  code?: string;
}

export const conditionsOf = (results: Results, part: 'report' | 'sweep'): Conditions => ({
  ...results,
  ...results[part],
});

/** What makes times under `to` unlike those under `from`, the code apart. */
export function differences(from: Conditions, to: Conditions): string[] {
  const [a, b] = [from, to].map(({ params = {}, seed }) => new Map([...Object.entries(params), ['seed', seed]]));
  const changed = [...b].filter(([name, value]) => String(a.get(name) ?? value) !== String(value ?? a.get(name)));
  const hasOtherData = from.data !== to.data && from.code !== '' && to.code !== '';
  return [...changed.map(([name, value]) => `${name} = ${value}`), ...(hasOtherData ? ['other data'] : [])];
}

const renamed = <Named extends { name: string }>(each: Named, { label }: Person) => ({
  ...each,
  name: `${each.name} · ${label}`,
});

const timedIn = ({ report }: Person) => report?.variants.filter(({ timing }) => timing?.wallMs) ?? [];

export const timedNames = (people: Person[]) => [...new Set(people.flatMap(timedIn).map(({ name }) => name))];

/** Each of the variants `names` in turn, once for everyone who timed it. */
export const sideBySide = (people: Person[], names: string[]): VariantReport[] =>
  names.flatMap((name) =>
    people.flatMap((person) =>
      timedIn(person)
        .filter((variant) => variant.name === name)
        .map((variant) => renamed(variant, person)),
    ),
  );

export type Sweeper = Person & { sweep: Sweep };

/** Those who swept the same single axis as the first who swept one. */
export function onOneAxis(people: Person[]): Sweeper[] {
  const single = people.filter((person): person is Sweeper => person.sweep?.axes.length === 1);
  const kindOf = ({ sweep }: Sweeper) => `${Boolean(sweep.axes[0].scale)} ${sweep.axes[0].name}`;
  return single.filter((person) => kindOf(person) === kindOf(single[0]));
}

/** One sweep with a variant for each of `names` and each person, over all the values that anyone tried. */
export function overlaid(people: Sweeper[], names: string[]): Sweep {
  const axes = people.map(({ sweep }) => sweep.axes[0]);
  const [{ name, scale }] = axes;
  const values = [...new Set(axes.flatMap((axis) => axis.values))];
  if (scale) values.sort((a, b) => Number(a) - Number(b));
  const wanted = <Named extends { name: string }>(all: Named[], person: Person) =>
    all.filter((each) => names.includes(each.name)).map((each) => renamed(each, person));

  const points = new Map<unknown, Point>();
  for (const person of people) {
    for (const { at, verdict, problems, variants } of person.sweep.points) {
      const point = points.get(at[name]) ?? { at, verdict, problems: [], variants: [] };
      point.problems.push(...problems);
      point.variants.push(...wanted(variants, person));
      points.set(at[name], point);
    }
  }
  return {
    ...people[0].sweep,
    axes: [{ ...axes[0], role: 'input', values, scale: scale === 'log' && Number(values[0]) <= 0 ? 'linear' : scale }],
    variants: people.flatMap((person) => wanted(person.sweep.variants, person)),
    points: [...points.values()],
  };
}
