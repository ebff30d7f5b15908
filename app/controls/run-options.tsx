import { useId } from 'react';
import { DEFAULT_LOOP_BUDGET, type Description } from '../../src/report/request';
import { useRun } from '../state/run';
import { changeSettings, useWorkspace } from '../state/workspace';
import { Field, NumberInput } from './field';
import { showNumber } from './numbers';
import { SimulatorOptions } from './simulator-options';

const MAX_U32 = 2 ** 32 - 1;
const OPTIONS = {
  seed: { label: 'Seed', min: 0, max: MAX_U32, help: 'The same seed gives the same random input.' },
  repeats: {
    label: 'Repeats',
    min: 1,
    max: 10_000,
    help: 'Timed runs of each variant. Empty: as many as fit in about a second.',
  },
  loopBudget: {
    label: 'Loop budget',
    min: 1,
    max: MAX_U32,
    help: `Loop iterations allowed to one invocation before it counts as endless. Empty: the experiment's own, or ${showNumber(DEFAULT_LOOP_BUDGET)}.`,
  },
};

export function RunOptions({ variants }: Pick<Description, 'variants'>) {
  const usedSeed = useRun(({ report, ran }) => (ran?.seed === undefined ? report?.seed : undefined));
  return (
    <details className="run-options">
      <summary>Run options</summary>
      <div className="fields">
        <NumberOption name="seed" placeholder={String(usedSeed ?? 'auto')} />
        <NumberOption name="repeats" />
        <NumberOption name="loopBudget" />
        <SimulatorOptions />
        {variants.length > 1 && <VariantChoice variants={variants} />}
      </div>
    </details>
  );
}

function NumberOption({ name, placeholder = 'auto' }: { name: keyof typeof OPTIONS; placeholder?: string }) {
  const id = useId();
  const value = useWorkspace(({ project }) => project[name]);
  const { label, help, ...range } = OPTIONS[name];
  const set = (next?: number) => changeSettings({ [name]: next });
  return (
    <Field id={id} label={label} help={help} onReset={value === undefined ? undefined : () => set()}>
      <NumberInput id={id} spec={{ kind: 'int', ...range }} placeholder={placeholder} value={value} onChange={set} />
    </Field>
  );
}

export function VariantChoice({ variants }: Pick<Description, 'variants'>) {
  const all = variants.map(({ name }) => name);
  const chosen = useWorkspace(({ project }) => project.variants) ?? all;
  const reference = variants.find(({ device }) => device === 'cpu')?.name;

  function toggle(name: string, wanted: boolean) {
    const next = all.filter((other) => (other === name ? wanted : other === reference || chosen.includes(other)));
    if (next.length) changeSettings({ variants: next.length === all.length ? undefined : next });
  }

  return (
    <fieldset className="variant-choice">
      <legend>Variants</legend>
      {all.map((name) => (
        <label key={name} title={name === reference ? 'The reference always runs.' : undefined}>
          <input
            type="checkbox"
            disabled={name === reference}
            checked={name === reference || chosen.includes(name)}
            onChange={({ target }) => toggle(name, target.checked)}
          />
          {name}
        </label>
      ))}
    </fieldset>
  );
}
