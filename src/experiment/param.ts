import type { ParamSpec, ParamValue } from '../report/params';
import { defaultThreadCount, MOST_THREADS } from './threads/count';

type Options = Partial<Pick<ParamSpec, 'label' | 'help' | 'role' | 'replacedBy'>>;
type NumberOptions = Options & Pick<ParamSpec, 'min' | 'max' | 'step' | 'unit' | 'scale'>;

const spec = <Value extends ParamValue>(kind: ParamSpec['kind'], value: Value, options?: Partial<ParamSpec<Value>>) =>
  ({ role: 'input', ...options, kind, default: value }) satisfies ParamSpec<Value>;

/** Each makes a control on the page, and a `--set` option on the command line. */
export const param = {
  int: (value: number, options?: NumberOptions): ParamSpec<number> => spec('int', value, options),
  float: (value: number, options?: NumberOptions): ParamSpec<number> => spec('float', value, options),
  choice: <const Value extends string | number>(
    value: NoInfer<Value>,
    choices: readonly Value[],
    options?: Options,
  ): ParamSpec<Value> => spec('choice', value, { ...options, choices }),
  bool: (value: boolean, options?: Options): ParamSpec<boolean> => spec('bool', value, options),
  text: (value: string, options?: Options): ParamSpec<string> => spec('text', value, options),
  /** How many threads the CPU variants' parallel loops use. By default, one for each core, up to 16. */
  threads: (value = defaultThreadCount()): ParamSpec<number> =>
    spec('int', value, {
      role: 'cpu',
      countsThreads: true,
      min: 1,
      max: MOST_THREADS,
      label: 'CPU threads',
      help: 'How many threads share the parallel loops of the CPU variants.',
    }),
};
