/** Short links to an unchanged sample: `#sample=saxpy&n=777&seed=3&v=CODE_MARK`, and perhaps `&results=` packed. */
import * as z from 'zod/mini';
import { numberOrText, type ParamValue } from '../report/params';
import { unwrapped } from './link';
import { cutShort, damaged, pack, unpack } from './payload';
import { type Project, ProjectError } from './project';
import { withExtras } from './results/extras';
import { parseStored, storedProject } from './schema';
import { type Catalogue, codeMark, type Extras, type Shared } from './shared';

const NUMBERS = ['seed', 'repeats', 'loopBudget'] as const;
/** Any other name is a parameter's. */
const RESERVED = ['sample', 'preset', 'variant', ...NUMBERS, 'panel', 'sized', 'v', 'results'];
const MAX_SETTINGS_LENGTH = 4000;

const schema = storedProject({ bytes: z.never() });

/** A run converts each value to its parameter's type by way of its text, so only the text has to survive. */
function readValue(text: string): ParamValue {
  if (text === 'true' || text === 'false') return text === 'true';
  return numberOrText(text);
}

/** Undefined where a short link would lose anything of the project. */
export async function encodeSampleLink(project: Project, extras: Extras, samples: Catalogue) {
  const { name, files, data, missingData, params, preset, variants, seed, repeats, loopBudget, ...others } = project;
  const sample = samples.find(({ title }) => title === name);
  const hasMore = data.length || missingData?.length || Object.values(others).some((value) => value !== undefined);
  if (!sample || hasMore || variants?.length === 0 || RESERVED.some((key) => Object.hasOwn(params, key))) return;
  const original = await sample.loadFiles();
  if (Object.keys({ ...original, ...files }).some((file) => original[file] !== files[file])) return;

  const { panel, sizing, results } = extras;
  const fields = [
    ...Object.entries({ sample: sample.id, preset }),
    ...Object.entries(params).map(([key, value]) => [key, String(value)]),
    ...(variants ?? []).map((variant) => ['variant', variant]),
    ...Object.entries({ seed, repeats, loopBudget, panel, sized: sizing && `${sizing.gpu}-${sizing.ms}` }),
    // Last, so that a cut cannot pass for other settings.
    ['v', codeMark(files)],
  ];
  const settings = String(new URLSearchParams(fields.filter(([, value]) => value !== undefined) as string[][]));
  // An address keeps neither a line break nor half of a surrogate pair, which becomes U+FFFD.
  if (settings.length > MAX_SETTINGS_LENGTH || /%0[AD]|%EF%BF%BD/.test(settings)) return;
  return `#${settings}${results ? `&results=${pack(results)}` : ''}`;
}

export async function decodeSampleLink(fragment: string, samples: Catalogue): Promise<Shared> {
  // In a link that was typed by hand, a space is meant.
  const [settings, packed] = (/&v=/.test(unwrapped(fragment)) ? unwrapped(fragment) : fragment.trim()).split(
    '&results=',
  );
  if (settings.length > MAX_SETTINGS_LENGTH) throw new ProjectError('This link is too large for a link to a sample.');
  const fields = new URLSearchParams(settings);
  const get = (key: string) => fields.get(key) ?? undefined;
  const sample = samples.find(({ id }) => id === get('sample')?.match(/^[\w-]*/)?.[0]);
  if (!sample) {
    const known = samples.map(({ id }) => id).join(', ');
    throw new ProjectError(`There is no sample named "${get('sample')?.slice(0, 80)}". The samples are: ${known}.`);
  }
  // What follows the mark, such as a sentence's full stop, is not part of the link.
  const mark = get('v')?.slice(0, 8);
  if (mark !== undefined && !/^[0-9a-f]{8}$/.test(mark)) throw mark.length < 8 ? cutShort() : damaged();
  if (mark && /&r[a-z]*$/.test(settings)) throw cutShort();

  const chosen = [...fields].filter(([key]) => !RESERVED.includes(key));
  const stored = {
    name: sample.title,
    files: await sample.loadFiles(),
    data: [],
    params: Object.fromEntries(chosen.map(([key, text]) => [key, readValue(text)])),
    preset: get('preset'),
    variants: fields.has('variant') ? fields.getAll('variant') : undefined,
    ...Object.fromEntries(NUMBERS.filter(get).map((key) => [key, readValue(get(key) as string)])),
  };
  const project = parseStored(schema, stored, 'This link');
  const [, gpu, ms] = get('sized')?.match(/^(\w+)-(.*)/) ?? [];
  const results = packed === undefined ? undefined : unpack(packed).json;
  const shared = withExtras(project, { panel: get('panel'), sizing: { gpu, ms: Number(ms) }, results });

  if (mark && mark !== codeMark(project.files)) {
    const caution = `The sample ${sample.title} has changed since this link was made. This is today's code with the link's settings, so its results may differ from the author's.`;
    return { ...shared, cautions: [caution, ...shared.cautions] };
  }
  if (!mark && fields.size > 1) {
    shared.cautions.push('This link was typed by hand or cut short, as it does not end in "v=". Check its settings.');
  }
  return { ...shared, sample: sample.id };
}
