/** What the Buffers view shows, and how to ask about it. */
import type { Question, Questions, SheetInfo } from '../../../src/report/sheet';
import { sandbox } from '../../state/run';
import { type Reply, useAnswer } from '../answers';

export type Source = { variant: string } & ({ dispatch: number; binding: string; part?: string } | { output: string });

export function ask<Name extends keyof Questions>(source: Source, name: Name, ...args: Parameters<Questions[Name]>) {
  const question = [name, ...args] as unknown as Question;
  const reply =
    'output' in source
      ? sandbox.askOutput(source.variant, source.output, question)
      : sandbox.inspect('askBinding', source, question);
  return reply as Promise<Reply<ReturnType<Questions[Name]>>>;
}

export const useSheet = <Name extends keyof Questions>(
  source: Source,
  name: Name,
  ...args: Parameters<Questions[Name]>
) => useAnswer([source, name, args], () => ask(source, name, ...args));

export const WORDS = {
  changed: { own: 'After', other: 'Before', one: 'change', many: 'changes', beside: 'was' },
  mismatch: { own: 'Actual', other: 'Reference', one: 'mismatch', many: 'mismatches', beside: 'reference' },
  different: { own: 'Actual', other: 'Reference', one: 'difference', many: 'differences', beside: 'reference' },
};

export interface FormProps {
  source: Source;
  info: SheetInfo;
  cursor: number;
  move(position: number): void;
}
