/** The TypeScript side of a WGSL name: an entry point, struct, constant, binding, override or member. */
import { declarations } from '../declarations';
import type { Layout } from '../layout';
import { loadShader } from '../shader';
import { type Declaration, documentOf } from './document';
import { globalNamed, inLibrary, linkedWith, original, shadersOf } from './names';
import type { Location } from './navigation';
import { scriptsOf, usesInWork } from './scripts';
import { applyEdits, type Files } from './tokens';
import type { TypeScript, Use } from './typescript';

export const typesFileOf = (shader: string) => shader.replace(/\.wgsl$/, '.d.wgsl.ts');

/** The project as TypeScript sees it. A shader whose imports do not link has no types. */
export function withTypes(files: Files): Files {
  const types = shadersOf(files)
    .filter((file) => !inLibrary(file))
    .flatMap((file) => {
      try {
        return [[typesFileOf(file), declarations(files, file)]];
      } catch {
        return [];
      }
    });
  return Object.fromEntries([...scriptsOf(files).map((file) => [file, files[file]]), ...types]);
}

/** The WGSL declaration that a name in a shader's generated types was made from. */
export function declarationBehind(files: Files, types: string, { file, start }: Location): Declaration | undefined {
  const shader = shadersOf(files).find((each) => typesFileOf(each) === file);
  if (!shader) return undefined;
  const linked = linkedWith(files, shader);
  const named = (name: string) =>
    linked
      .map((each) => globalNamed(each, name) ?? each.imports.find(({ alias }) => alias?.name.text === name)?.alias)
      .find(Boolean);
  const [name] = /^\p{XID_Continue}*/u.exec(types.slice(start)) ?? [''];
  const [, struct] = /export interface (\S+) \{[^}]*$/.exec(types.slice(0, start)) ?? [];
  return struct ? original(files, named(struct))?.children.find((member) => member.name.text === name) : named(name);
}

/** The ways from a value of this layout to a struct's member, such as `[0].mass`. */
function pathsTo(layout: Layout, struct: string, member: string): string[] {
  if (layout.kind === 'array') return pathsTo(layout.element, struct, member).map((path) => `[0]${path}`);
  if (layout.kind !== 'struct') return [];
  if (layout.name === struct) return [`.${member}`];
  return layout.members.flatMap((each) => pathsTo(each.layout, struct, member).map((path) => `.${each.name}${path}`));
}

/** What to read of `gpu.run`'s kernel to see whether it has this declaration, and of its arguments to find the value given. */
function probesFor(files: Files, shaders: string[], { kind, name, parent }: Declaration): [string, string][] {
  if (kind === 'override') return [[`k.types!.constants.${name.text}`, `o.constants!.${name.text}`]];
  if (kind === 'var') return [[`k.types!.bindings.${name.text}`, `b.${name.text}`]];
  if (kind !== 'member' || !parent) return [];
  const paths = shaders
    .flatMap((shader) => loadShader(files, shader).bindings)
    .flatMap(({ name: binding, resource }) =>
      resource.kind === 'buffer'
        ? pathsTo(resource.layout, parent.name.text, name.text).map((path) => `.${binding}${path}`)
        : [],
    );
  return [...new Set(paths)].map((path) => [`k.types!.bindings${/^\.[^.[]+/.exec(path)}`, `b${path}`]);
}

/**
 * An object that is spread into `gpu.run`'s arguments, or made elsewhere, fits the kernel by its shape alone, and TypeScript
 * links none of its keys to the kernel. So in a copy each call reads those keys, and TypeScript is asked about the reads.
 */
async function usesThroughCalls(
  files: Files,
  project: Files,
  typeScript: TypeScript,
  shaders: string[],
  declaration: Declaration,
) {
  const probes = probesFor(files, shaders, declaration);
  if (!probes.length) return [];
  const text = ` && $probe((k, b, o) => [${probes.map((pair) => `${pair.join(' ,')} ,`).join('')}], `;
  const calls = scriptsOf(files).flatMap((file) =>
    [...files[file].matchAll(/(?<=\.run)\(/g)].map(({ index }) => ({ file, start: index, end: index + 1, text })),
  );
  const declared = 'function $probe<K, B, O>(read: (k: K, b: B, o: O) => unknown, k: K, b: B, o?: O): void;';
  await typeScript.load({ ...applyEdits(project, calls), '$probe.d.ts': `export {}; declare global { ${declared} }` });
  const growth = text.length - 1;
  const probedAt = (file: string) =>
    calls.filter((call) => call.file === file).map(({ start }, i) => start + i * growth);
  const unprobed = (use: Use): Use[] => {
    const earlier = probedAt(use.file).filter((start) => start < use.start);
    const shift = earlier.length * growth;
    const inProbe = earlier.some((start) => use.start < start + text.length);
    return inProbe ? [] : [{ ...use, start: use.start - shift, end: use.end - shift }];
  };

  const [ours, others]: Use[][] = [[], []];
  for (const file of scriptsOf(files)) {
    for (const start of probedAt(file)) {
      for (const [ofKernel, ofArgument] of probes) {
        const lastLetter = (read: string) => start + text.indexOf(`${read} ,`) + read.length - 1;
        const [place] = await typeScript.definitions(file, lastLetter(ofKernel));
        const behind = place && declarationBehind(files, project[place.file], place);
        if (!behind) continue;
        const isOurs =
          declaration.kind === 'member' ? shaders.map(typesFileOf).includes(place.file) : behind === declaration;
        const uses = await typeScript.uses(file, lastLetter(ofArgument));
        (isOurs ? ours : others).push(...uses.flatMap(unprobed));
      }
    }
  }
  const keys = new Set(others.map(keyOf));
  return ours.map((use) => ({ ...use, shared: keys.has(keyOf(use)) }));
}

const keyOf = ({ file, start }: Location) => `${start} ${file}`;

const isEntry = (declaration?: Declaration) => declaration?.attributes.some(({ text }) => text === 'compute');

/** Where TypeScript names a WGSL declaration. A use is `shared` if it also feeds another declaration of that name. */
export async function hostUses(files: Files, declaration: Declaration, typeScript: TypeScript) {
  if (declaration.scope || !scriptsOf(files).length) return [];
  const project = withTypes(files);
  const name = declaration.name.text;
  const generated = shadersOf(files).flatMap((shader) => {
    const file = typesFileOf(shader);
    const types = project[file] ?? '';
    return [
      ...types.matchAll(new RegExp(`(?<=^export (?:interface|declare const) |^  |[{;] )${name}(?=\\??:| \\{)`, 'gmu')),
    ]
      .map(({ index }) => ({ shader, file, start: index, end: index + name.length }))
      .filter((place) => declarationBehind(files, types, place) === declaration);
  });
  if (!generated.length) return [];
  const shaders = [...new Set(generated.map(({ shader }) => shader))];
  const hasTwin = shadersOf(files).some(
    (file) => file !== declaration.file && isEntry(globalNamed(documentOf(files, file), name)),
  );
  const uses: (Use & { shared?: boolean })[] = isEntry(declaration)
    ? usesInWork(files, name).map((use) => ({ ...use, shared: hasTwin }))
    : [];
  await typeScript.load(project);
  for (const { file, start } of generated) uses.push(...(await typeScript.uses(file, start)));
  uses.push(...(await usesThroughCalls(files, project, typeScript, shaders, declaration)));
  const inScripts = uses.filter(({ file }) => Object.hasOwn(files, file));
  return [...new Map(inScripts.map((use) => [keyOf(use), use])).values()];
}
