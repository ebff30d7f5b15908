/** Nothing stops code with type errors from running, and the page builds its controls from what that code declares. */
import { usage } from '../gpu/errors';
import type { ParamSpec } from '../report/params';

const ROLES = ['input', 'live', 'tuning', 'cpu'];

const FORMS: Record<ParamSpec['kind'], { type?: string; example: string }> = {
  int: { type: 'number', example: 'param.int(1000, { min: 1 })' },
  float: { type: 'number', example: 'param.float(0.5, { min: 0, max: 1 })' },
  bool: { type: 'boolean', example: 'param.bool(true)' },
  text: { type: 'string', example: "param.text('abc')" },
  choice: { example: 'param.choice(64, [32, 64, 128])' },
};

const OPTIONS = { number: ['min', 'max', 'step'], string: ['label', 'help', 'unit', 'replacedBy'] } as const;

function mistakeIn(spec: ParamSpec): string | undefined {
  if (!Object.hasOwn(FORMS, spec?.kind)) return 'must be made with param.int, param.float or the like';
  const { type, example } = FORMS[spec.kind];
  if (type && typeof spec.default !== type) return `takes a ${type} first, as in ${example}`;
  const { choices } = spec;
  const isList = Array.isArray(choices) && choices.every((choice) => Object(choice) !== choice);
  if (!type && !(isList && choices.includes(spec.default)))
    return `takes a value and then a list that has it, as in ${example}`;
  if (!ROLES.includes(spec.role)) return `has the role ${spec.role}. Choose from: ${ROLES.join(', ')}`;
  for (const [wanted, options] of Object.entries(OPTIONS)) {
    const wrong = options.find((option) => spec[option] !== undefined && typeof spec[option] !== wanted);
    if (wrong) return `needs a ${wanted} for ${wrong}`;
  }
  return (spec.min ?? -Infinity) > (spec.max ?? Infinity) ? 'has a min above its max' : undefined;
}

export function refuseMalformed(specs: Record<string, ParamSpec>): void {
  for (const [name, spec] of Object.entries(specs)) {
    const mistake = mistakeIn(spec);
    if (mistake) throw usage(`The parameter ${name} ${mistake}.`, { file: 'main.ts' });
  }
}
