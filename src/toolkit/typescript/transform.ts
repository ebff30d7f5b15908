/** Replaces each function marked `'use gpu'` by one that hands its text and what it captures to the runtime. */
import { CompileError } from '../../wgsl/errors';
import { SITE_MARK, type Site } from './handle';
import { examineFile } from './source/mistakes';

const lineCount = (text: string) => text.split('\n').length;

/** JavaScript forgets the point of `const dt = 1.0`, so it is read here. */
function isWrittenAsFloat(source: string, name: string): boolean {
  const declaration = new RegExp(`\\b(?:const|let)\\s+${name.replaceAll('$', '\\$')}\\s*((?::\\s*\\w+\\s*)?=.*)`, 'g');
  const rests = [...source.matchAll(declaration)].map(([, rest]) => rest);
  return rests.length > 0 && rests.every((rest) => /^:\s*f32\b|^[^=]*=\s*(-?[\d_]*\.\d|f32\()/.test(rest));
}

type Examined = ReturnType<typeof examineFile>;

export function siteOf(file: string, source: string, found: Examined['functions'][number]): Site {
  const { name, start, text, types, captured } = found;
  const floats = [...captured.keys()].filter((outer) => isWrittenAsFloat(source, outer));
  return { name, file, line: lineCount(source.slice(0, start)), text, types, floats };
}

/** The structs that a file imports from WGSL as values. An annotation that names one needs its layout. */
const importedFromWgsl = (source: string) =>
  [...source.matchAll(/\bimport\s*\{([^}]*)\}\s*from\s*['"][^'"]*\.wgsl['"]/g)].flatMap(([, names]) =>
    names.split(',').flatMap((name) => /^(?:[\w$]+\s+as\s+)?([\w$]+)$/.exec(name.trim())?.[1] ?? []),
  );

/**
 * TypeScript in, TypeScript out, with every line where it was. `runtime` is what the result imports `runtime.ts` as.
 * A file that does not parse is left for the transpiler to report.
 */
export function transformGpuFunctions(file: string, source: string, runtime: string): string {
  let examined: Examined;
  try {
    examined = examineFile(source);
  } catch (error) {
    if (error instanceof SyntaxError) return source;
    throw error;
  }
  const [mistake] = examined.mistakes;
  if (mistake) throw new CompileError(mistake.message, { file, line: lineCount(source.slice(0, mistake.start)) });
  if (!examined.functions.length) return source;

  const structs = importedFromWgsl(source);
  let result = source;
  for (const found of examined.functions.toReversed()) {
    const { start, end, arrow, text, types, captured } = found;
    const site = siteOf(file, source, found);
    const annotated = Object.values(types).flatMap((type) => type.match(/[\w$]+/g) ?? []);
    // Each name stays on the line that first uses it, which is then the line of a ReferenceError.
    const lines = text.split('\n').map(() => '');
    for (const struct of structs) if (annotated.includes(struct) && !captured.has(struct)) lines[0] += `${struct},`;
    for (const [outer, line] of captured) lines[line - 1] += `${outer},`;
    const call = `__useGpu(${JSON.stringify(SITE_MARK + JSON.stringify(site))}, __args, {${lines.join('\n')}})`;
    result = `${result.slice(0, start)}(...__args) ${arrow ? '=> ' : ''}{ return ${call}; }${result.slice(end)}`;
  }
  return `import { useGpu as __useGpu } from '${runtime}';${result.replace(/^\uFEFF/, '')}`;
}
