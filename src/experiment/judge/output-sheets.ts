/** One variant's outputs, for the inspector. */
import type { Question } from '../../report/sheet';
import { compareShaped } from '../compare';
import type { Compared } from '../compare-numbers';
import { refuseUnknown } from '../params';
import { outputTable, type Treatment } from '../sheets/output-table';
import { Sheet } from '../sheets/sheet';
import type { Submitted } from './examiner';

const MOST_OUTPUTS = 200;

export class OutputSheets {
  #outputs?: Map<string, { compared: Compared; treatment: Treatment }>;
  #open?: { name: string; sheet: Sheet };

  /** `checked` are the comparisons that the check made. */
  constructor(
    private readonly submitted: Submitted,
    private readonly checked: Compared[],
    private readonly expected: unknown,
  ) {}

  names(): string[] {
    return [...this.#list().keys()];
  }

  answer(name: string, question: Question): unknown {
    const output = this.#list().get(name);
    if (!output) throw refuseUnknown('output', name, this.names());
    if (this.#open?.name !== name)
      this.#open = { name, sheet: new Sheet(outputTable(output.compared, output.treatment)) };
    return this.#open.sheet.answer(question);
  }

  #list() {
    if (this.#outputs) return this.#outputs;
    const { output, shapes } = this.submitted;
    const paired = (wanted: unknown) => {
      const pairs: Compared[] = [];
      compareShaped(output, wanted, { absolute: 0, allowNaN: true }, shapes, pairs);
      return pairs;
    };
    // Of several comparisons under one name, the one that failed is the one to see.
    const found: [Treatment, Compared[]][] = [
      ['compared', this.checked.toSorted((a, b) => Number(b.failed) - Number(a.failed))],
      ['own check', paired(this.expected)],
      ['unchecked', paired(output)],
    ];
    const outputs = new Map<string, { compared: Compared; treatment: Treatment }>();
    for (const [treatment, all] of found) {
      for (const compared of all) {
        if (compared.actual.length && !outputs.has(compared.name) && outputs.size < MOST_OUTPUTS)
          outputs.set(compared.name, { compared, treatment });
      }
    }
    this.#outputs = outputs;
    return outputs;
  }
}
