/** Definitions, references and renames across a project's two languages. */
import { type Declaration, documentOf } from './document';
import { declarationBehind, hostUses, typesFileOf, withTypes } from './host-names';
import { dependsOn, inLibrary, original, shadersOf } from './names';
import { declarationAt, definition, type Location, locationOf, referencesTo } from './navigation';
import { Refusal, renameInShaders } from './rename';
import { argumentsAfter, hasWord, inImportList, placeOf, scriptsOf } from './scripts';
import { applyEdits, type Edit, type Files } from './tokens';
import type { TypeScript, Use } from './typescript';

type Question = readonly [files: Files, file: string, offset: number];

/** What TypeScript finds at a place in a script: its definitions, and those of them that were made from WGSL. */
async function lookUp([files, file, offset]: Question, typeScript: TypeScript) {
  const project = withTypes(files);
  await typeScript.load(project);
  const places = await typeScript.definitions(file, offset);
  const behind = places.flatMap((place) => declarationBehind(files, project[place.file], place) ?? []);
  return { places, behind };
}

export async function definitions(question: Question, typeScript: TypeScript): Promise<Location[]> {
  const [files, file] = question;
  if (file.endsWith('.wgsl')) return [definition(...question) ?? []].flat();
  const { places, behind } = await lookUp(question, typeScript);
  if (behind.length) return [...new Set(behind)].map((each) => locationOf(original(files, each) ?? each));
  return places.map((place) => {
    const shader = shadersOf(files).find((each) => typesFileOf(each) === place.file);
    return shader ? { file: shader, start: 0, end: 0 } : place;
  });
}

/** The WGSL declaration that the cursor names. In `{ x }` it names the script's own variable, and so none. */
async function subjectOf(question: Question, typeScript: TypeScript): Promise<Declaration | undefined> {
  if (question[1].endsWith('.wgsl')) return declarationAt(...question);
  const { places, behind } = await lookUp(question, typeScript);
  const [files, file, offset] = question;
  const own = (await typeScript.uses(file, offset)).find(
    (use) => use.file === file && use.start <= offset && offset <= use.end,
  );
  const isOwnName = own && files[file].slice(own.start, own.end) === behind[0]?.name.text;
  return isOwnName && behind.length === places.length ? behind[0] : undefined;
}

/**
 * `gpu.map(f, { x })` fills a parameter or binding by its name, which no type records.
 * `unclear` is a call that may do so in some other way than by a key that is written there.
 */
async function usesAsOperand(files: Files, declaration: Declaration, typeScript: TypeScript) {
  const { kind, name, file, parent, scope } = declaration;
  const isBinding = kind === 'var' && !scope && declaration.attributes.length > 0;
  const operators = isBinding
    ? shadersOf(files)
        .filter((shader) => dependsOn(files, shader, file))
        .flatMap((shader) => documentOf(files, shader).globals)
        .filter(({ children }) => !children.some((parameter) => parameter.name.text === name.text))
    : [kind === 'parameter' && parent ? parent : []].flat();
  const [uses, unclear]: Use[][] = [[], []];
  for (const operator of operators.filter((each) => each.kind === 'fn' && each.type.length)) {
    if (!scriptsOf(files).some((script) => hasWord(files[script], operator.name.text))) continue;
    for (const call of await hostUses(files, operator, typeScript)) {
      if (inImportList(files, call)) continue;
      const { keys, open } = argumentsAfter(files, call);
      const key = keys.get(name.text);
      if (key) uses.push(key);
      else if (open || !isBinding) unclear.push(call);
    }
  }
  return { uses, unclear: unclear.at(0) };
}

export async function references(question: Question, typeScript: TypeScript): Promise<Location[]> {
  const [files, file, offset] = question;
  const declaration = original(files, await subjectOf(question, typeScript));
  if (!declaration) {
    const found = file.endsWith('.ts') ? await typeScript.references(file, offset) : [];
    return found.filter((place) => Object.hasOwn(files, place.file));
  }
  const { uses } = await usesAsOperand(files, declaration, typeScript);
  return [...referencesTo(files, declaration), ...(await hostUses(files, declaration, typeScript)), ...uses];
}

const renamed = ({ file, start, end, prefix = '', suffix = '' }: Use, name: string): Edit => ({
  file,
  start,
  end,
  text: prefix + name + suffix,
});

/** A script that already has the new word keeps its own name for what it imports, so that nothing is captured. */
function keepingLocalNames(files: Files, uses: Use[], old: string, name: string): Use[] {
  const isAliased = ({ file, end }: Use) => /^\s+as\b/.test(files[file].slice(end));
  const imports = uses.filter((use) => inImportList(files, use) && !isAliased(use) && hasWord(files[use.file], name));
  return uses.flatMap((use) => {
    if (imports.includes(use)) return { ...use, suffix: ` as ${old}` };
    const isKey = use.suffix !== undefined || /[^.]\.$/.test(files[use.file].slice(0, use.start).slice(-2));
    return isKey || !imports.some(({ file }) => file === use.file) ? use : [];
  });
}

async function editsFor(files: Files, declaration: Declaration, name: string, typeScript: TypeScript) {
  const old = declaration.name.text;
  const inShaders = renameInShaders(files, declaration, name);
  // A parameter such as an operator's `row` has its meaning without being mentioned.
  const mayMatter = (script: string) => declaration.kind === 'parameter' || hasWord(files[script], old);
  if (!inShaders.length || !scriptsOf(files).some(mayMatter)) return inShaders;
  const project = withTypes(files);
  const unlinked = shadersOf(files).find(
    (shader) => !inLibrary(shader) && !project[typesFileOf(shader)] && dependsOn(files, shader, declaration.file),
  );
  if (unlinked && !declaration.scope)
    throw new Refusal(`Mend the error in ${unlinked} first: until then, its uses in TypeScript cannot be found.`);
  const operands = await usesAsOperand(files, declaration, typeScript);
  if (operands.unclear) {
    const place = placeOf(files, operands.unclear);
    throw new Refusal(`The call at ${place} may fill '${old}' by its name, but has no such key written out.`);
  }
  const uses = await hostUses(files, declaration, typeScript);
  const shared = uses.find((use) => use.shared);
  if (shared) throw new Refusal(`The '${old}' at ${placeOf(files, shared)} also serves another shader's '${old}'.`);
  const inScripts = [...keepingLocalNames(files, uses, old, name), ...operands.uses];
  return [...inShaders, ...inScripts.map((use) => renamed(use, name))];
}

async function errorsOf(files: Files, typeScript: TypeScript) {
  await typeScript.load(withTypes(files));
  const found = scriptsOf(files).map(async (file) =>
    (await typeScript.errors(file)).map(({ start, message }) => ({
      place: placeOf(files, { file, start, end: start }),
      message,
    })),
  );
  return (await Promise.all(found)).flat();
}

async function editsInScripts([files, file, offset]: Question, name: string, typeScript: TypeScript) {
  const uses = file.endsWith('.ts') ? await typeScript.uses(file, offset) : [];
  if (!uses.length || uses.some((use) => use.file.startsWith('file:')))
    throw new Refusal('Only a name that the project declares can be renamed.');
  // A key may also be a shader's, as in a value of a struct's type.
  const generated = uses.find((use) => !Object.hasOwn(files, use.file));
  const behind = generated && declarationBehind(files, withTypes(files)[generated.file], generated);
  return behind ? editsFor(files, behind, name, typeScript) : uses.map((use) => renamed(use, name));
}

/** The edits to both languages. Throws a `Refusal` in place of edits that would break either. */
export async function rename(question: Question, name: string, typeScript: TypeScript): Promise<Edit[]> {
  const [files] = question;
  const declaration = await subjectOf(question, typeScript);
  const edits = await (declaration
    ? editsFor(files, declaration, name, typeScript)
    : editsInScripts(question, name, typeScript));
  const isUnseen = declaration && (declaration.scope || !scriptsOf(files).length);
  if (isUnseen || !edits.length) return edits;
  const after = await errorsOf(applyEdits(files, edits), typeScript);
  const known = new Set(after.length ? (await errorsOf(files, typeScript)).map(({ place }) => place) : []);
  const fresh = after.find(({ place }) => !known.has(place));
  if (fresh) throw new Refusal(`That would break ${fresh.place}: ${fresh.message}`);
  return edits;
}
