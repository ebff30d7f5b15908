/** What surrounds a loop's own statements: its place in the trail, and its budget, counted as in the guarded pass. */
import { BARRIER_WEIGHT } from '../../wgsl/guard';
import type { Body } from './body';
import { NARROW } from './conversions';
import type { Span } from './unit';

export interface Labels {
  /** What `break` and `continue` leave. */
  exit: string;
  next: string;
}

/** V8 forgets the types of a generator's variables when it waits, and would box them in each iteration of a loop. */
function retyped(body: Body, since: number): string {
  const locals = body.inScope().flatMap(({ operand }) => (operand.form === 'local' ? operand.choices[0].atoms : []));
  const assigned = body.assignments.slice(since).filter(({ name }) => locals.includes(name));
  return [...new Set(assigned.map(({ name, scalar }) => `${name} = ${NARROW[scalar](name)};`))].join(' ');
}

/** `test` writes what comes before an iteration counts, and `round` the rest. Blank lines are filled in afterwards. */
export function writeLoop(body: Body, span: Span, test: () => void, round: (labels: Labels) => void): void {
  const site = body.unit.site(span, { kind: 'loop' });
  body.seen.loops++;
  const before = { ...body.seen, assignments: body.assignments.length };
  const rounds = body.variable('0');
  const openingLine = body.emit('');
  body.emit(`try { loop${site}: for (;;) {`);
  const trailLine = body.emit('');
  body.level += 2;
  test();
  const budgetLine = body.emit('');
  body.emit(`${rounds}++;`);
  round({ exit: `loop${site}`, next: `round${site}` });
  body.level -= 2;
  body.emit(`} } catch (error) { throw m.blame(error, ${site}, ${rounds}); }`);

  const holds = (what: keyof Body['seen']) => body.seen[what] > before[what];
  if (holds('marks')) body.lines[trailLine] = `T[D + ${body.level}] = ${site}; T[D + ${body.level + 1}] = ${rounds};`;
  if (holds('collectives') || holds('loops')) {
    const spent = holds('collectives') ? body.counter(`spent${site}`) : 'spent[L]';
    body.lines[budgetLine] = `if ((${spent} += ${holds('barriers') ? BARRIER_WEIGHT : 1}) > budget) m.overrun(L);`;
    return;
  }
  // An innermost loop pays when it ends, which keeps memory out of its iterations.
  body.lines[openingLine] = `${body.counter('left')} = budget - spent[L]; ${retyped(body, before.assignments)}`;
  body.lines[budgetLine] = `if (${rounds} >= left) m.overrun(L);`;
  body.emit(`finally { spent[L] += ${rounds}; }`);
}
