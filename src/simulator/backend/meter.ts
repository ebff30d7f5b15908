/** Refuses a run that would keep the simulator busy for too long, as soon as that can be seen. */
import { LimitError } from '../../gpu/errors';
import { formatCount } from '../../report/format';

/** Of one run of a variant. An invocation, a wait at a barrier and a loop's iteration are one step each. */
const MOST_STEPS = 100_000_000;
/** The first part of some work may be its heaviest, so an estimate from it must be well over. */
const DOUBT = 3;

export class Meter {
  #spent = 0;

  get spent(): number {
    return this.#spent;
  }

  get left(): number {
    return MOST_STEPS - this.#spent;
  }

  restart(): void {
    this.#spent = 0;
  }

  charge(steps: number): void {
    this.#spent += steps;
  }

  /** For work that takes at least this many steps. */
  require(steps: number, subject: string): void {
    if (steps > this.left) throw this.#tooLarge(steps, subject, 'at least');
  }

  /** For work that is thought to take this many. */
  foresee(steps: number, subject: string): void {
    if (steps > DOUBT * this.left) throw this.#tooLarge(steps, subject, 'about');
  }

  /** For a run that says how far it is. Its first steps say too little. */
  extrapolate(fraction: number): void {
    if (fraction > 0 && this.#spent > MOST_STEPS / 50)
      this.foresee(this.#spent / fraction - this.#spent, 'its progress so far');
  }

  #tooLarge(steps: number, subject: string, howSure: string): LimitError {
    const total = formatCount(Number((this.#spent + steps).toPrecision(2)));
    const need = this.#spent + steps > 1.1 * MOST_STEPS ? `${howSure} ${total} steps, past` : 'more than';
    return new LimitError(
      `Going by ${subject}, this run needs ${need} the ${formatCount(MOST_STEPS)} steps that the simulator allows. ` +
        'Choose a smaller size or preset, or run it on a GPU.',
    );
  }
}
