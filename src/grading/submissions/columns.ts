/** Which columns of a course system's table hold the names and the links. */
import { quote } from '../../data/wording';
import { ProjectError } from '../../project/project';
import { hasAddress, linksIn } from './links';

/** Headings, or numbers from 1. Several columns of a name are joined. */
export interface ColumnChoice {
  name?: string[];
  link?: string;
}

/** The table can be read in more than one way, and the teacher has to say which. */
export class AmbiguousColumns extends ProjectError {
  constructor(
    message: string,
    readonly role: keyof ColumnChoice,
    readonly options: { number: number; label: string }[],
  ) {
    super(`${message}: ${options.map(({ label }) => label).join(', ')}.`);
  }
}

const FIRST = /^(first|given|fore) ?names?$|^(vorname|prenom|nombre|voornaam)$/;
const LAST = /^(last|family|sur) ?names?$|^(nachname|nom( de famille)?|apellidos?( s)?|achternaam)$/;
/** Each list has the surest first. */
const FULL = [
  /^((student|participant) (s )?)?(full ?|display |sortable )?name$|^(vollstandiger name|nom complet|nombre completo|nombre|nom|naam)$/,
  /^(student|participant|learner)$|\b(your|full) name\b|^first (name )?(and )?(last |sur)name$|^name\b/,
];
const ID = [
  /^(student|sis user|sis|org defined) ?(id|number|no)$|^(id number|matrikelnummer)$/,
  /^(user ?name|sis login id|login( id)?|user ?id)$/,
  /^(your |student )?e ?mail( ?add?resse?)?$/,
  /^(id|identifier)$/,
];
const SUBMITTED =
  /^(timestamp|submitted( at| on)?|(date|time) submitted|submission (date|time)|last modified submission|completed|completion time|date)$/;
const LINK = /^(\w+ )?(links?|url|submission|online text|answer|response)( \d+)?$/;

const keyOf = (heading: string) =>
  heading
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

const holdsLink = (cell = '') => linksIn(cell).length > 0;

/** The row that is most like headings, above the first link. It is -1 in a table without. */
function findHeader(rows: string[][], choice: ColumnChoice): number {
  const chosen = [...(choice.name ?? []), choice.link ?? ''].map(keyOf).filter((key) => /\p{L}/u.test(key));
  const isKnown = (key: string) =>
    chosen.includes(key) || [FIRST, LAST, ...FULL, ...ID, SUBMITTED, LINK].some((pattern) => pattern.test(key));
  const firstLink = rows.findIndex((row) => row.some((cell) => holdsLink(cell) && cell.length > 0));
  // A form's question may quote the assignment's link, so the row of the first link can be the headings.
  const scores = rows.slice(0, firstLink < 0 ? 20 : firstLink + 1).map((row) => {
    const known = row
      .filter((cell) => !holdsLink(cell))
      .map((cell) => keyOf(cell.slice(0, 200)))
      .filter(isKnown);
    const isNamed = known.some((key) => [FIRST, LAST, FULL[0], ID[2], SUBMITTED].some((each) => each.test(key)));
    if (row.some(holdsLink) && !isNamed) return 0;
    return known.length && known.length + row.filter(Boolean).length / 1000;
  });
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return best ? scores.indexOf(best) : -1;
}

export function findColumns(file: string, rows: string[][], choice: ColumnChoice) {
  const header = findHeader(rows, choice);
  const headings = rows[header] ?? [];
  const body = rows.slice(header + 1);
  const all = Array.from({ length: rows.reduce((most, row) => Math.max(most, row.length), 0) }, (_, i) => i);
  const keys = all.map((i) => keyOf(headings[i]?.slice(0, 200) ?? ''));
  const cellsOf = (i: number) => body.map((row) => row[i] ?? '').filter(Boolean);
  const headed = (pattern: RegExp) => all.filter((i) => pattern.test(keys[i]) && cellsOf(i).length);
  const distinct = (columns: number[]) =>
    columns.filter((i, at) => !columns.slice(0, at).some((j) => body.every((row) => row[i] === row[j])));
  const optionsOf = (columns: number[]) =>
    columns.map((i) => ({ number: i + 1, label: `${i + 1} (${quote(headings[i] || (cellsOf(i)[0] ?? ''))})` }));

  function chosen(name: string, role: keyof ColumnChoice): number {
    const found = /^\d+$/.test(name) ? Number(name) - 1 : keys.indexOf(keyOf(name));
    if (all.includes(found)) return found;
    throw new AmbiguousColumns(`${file} has no column ${quote(name)}. It has`, role, optionsOf(all));
  }

  /** The usual one first. There are several only where no row has links in two. */
  function linkColumns(): number[] {
    if (choice.link) return [chosen(choice.link, 'link')];
    const count = all.map((i) => cellsOf(i).filter(holdsLink).length);
    const withLinks = all.filter((i) => count[i]).sort((a, b) => count[b] - count[a]);
    // Blackboard and Moodle repeat the question in every row, with the assignment's own link in it.
    const answers = withLinks.filter((i) => !/^question( \d+| text)?$/.test(keys[i]));
    const found = distinct(
      answers.length
        ? answers
        : all.filter((i) => cellsOf(i).some((cell) => hasAddress(cell) && /\.json|gist\./.test(cell))),
    );
    if (!found.length) {
      throw new ProjectError(
        `${file} has no Kernelpad links, which have "#v1=" in them. A spreadsheet saves only the text of a hyperlink, and a gradebook has no answers: export the responses.`,
      );
    }
    if (
      found.length > 1 &&
      body.some((row) => found.filter((i) => holdsLink(row[i]) || hasAddress(row[i] ?? '')).length > 1)
    )
      throw new AmbiguousColumns(
        `${file} has links in several columns`,
        'link',
        optionsOf(found.sort((a, b) => a - b)),
      );
    return found;
  }

  const links = linkColumns();
  const others = (columns: number[]) => columns.filter((i) => !links.includes(i) || i !== links[0]);
  const id = others(ID.flatMap(headed)).at(0);
  const submitted = headed(SUBMITTED).at(0);

  function nameColumns(): number[] {
    if (choice.name?.length) return choice.name.map((name) => chosen(name, 'name'));
    const [[first], [last]] = [headed(FIRST), headed(LAST)];
    if (first !== undefined && last !== undefined) return [first, last];
    const full = FULL.map((pattern) => distinct(others(headed(pattern)))).find((found) => found.length) ?? [];
    // Beside a first name, "Name" is the last name.
    const apart = [first, last].filter((i) => i !== undefined && !full.includes(i));
    if (full.length === 1 && apart.length) {
      const isWhole = body.every((row) => (row[full[0]] ?? '').includes(row[apart[0]] ?? ''));
      if (!isWhole) return first === apart[0] ? [first, full[0]] : [full[0], last];
    }
    if (full.length === 1) return full;
    const texts = others(all).filter((i) => i !== submitted && cellsOf(i).some((cell) => /\p{L}/u.test(cell)));
    const candidates =
      [full, apart, id === undefined ? [] : [id], texts, others(all).filter((i) => cellsOf(i).length)].find(
        (found) => found.length,
      ) ?? [];
    if (candidates.length <= 1) return candidates;
    throw new AmbiguousColumns(`In ${file}, the names could be in several columns`, 'name', optionsOf(candidates));
  }

  return { header, width: headings.length, links, names: nameColumns(), id, submitted };
}
