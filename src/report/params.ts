export type ParamValue = number | string | boolean;
export type ParamValues = Record<string, ParamValue>;

/** `input` shapes the input, `live` can be dragged, and `tuning` and `cpu` only change how the GPU and CPU code run. */
export type ParamRole = 'input' | 'tuning' | 'cpu' | 'live';

export interface ParamSpec<Value extends ParamValue = ParamValue> {
  kind: 'int' | 'float' | 'choice' | 'bool' | 'text';
  default: Value;
  role: ParamRole;
  label?: string;
  help?: string;
  unit?: string;
  min?: number;
  max?: number;
  step?: number;
  scale?: 'linear' | 'log';
  choices?: readonly Value[];
  /** A name from `data`, or the ending of a file's name. Such a file takes the place of what this parameter generates. */
  replacedBy?: string;
  /** It sets the number of CPU threads. */
  countsThreads?: boolean;
}

/** A number only where that keeps the text as it was written, so `007` and `1e3` stay text. */
export const numberOrText = (text: string): ParamValue =>
  String(Number(text)) === text && Number.isFinite(Number(text)) ? Number(text) : text;

/** The attached file that leaves a parameter without effect, if there is one. `slots` are the names from `data`. */
export function replacementOf({ replacedBy }: ParamSpec, files: { slot?: string; name: string }[], slots: string[]) {
  if (!replacedBy) return undefined;
  return files.find(({ name, slot = /^expected\.np[yz]$/i.test(name) ? 'expected' : slots[0] }) =>
    replacedBy.startsWith('.') ? name.toLowerCase().endsWith(replacedBy) : slot === replacedBy,
  )?.name;
}
