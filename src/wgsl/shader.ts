/** A WGSL file, with its imports linked in. */
import { _linkSync, type SrcMap, type WeslParseError } from 'wesl/core';
import { TooDeepError } from './depth';
import { Edits } from './edits';
import { CompileError, type Place } from './errors';
import { explained } from './language/explain';
import { LIBRARY_BUNDLE, LIBRARY_FILES } from './library';
import { bodyAttributes, lineAt, type Module, parse, textOf } from './parse';
import { disguisePrints } from './print/linking';
import { type Reflection, reflect } from './reflect';

export interface Shader extends Reflection {
  file: string;
  /** As written, with any `printf` and `assert`. A compiler needs `plainCode(module)`. */
  code: string;
  module: Module;
  /** Where a line of `code` was written. Linking joins a statement's lines, which `column` tells apart. */
  locate(line: number, column?: number): Place;
}

function parseFile(file: string, code: string): Module {
  try {
    return parse(code);
  } catch (error) {
    throw error instanceof TooDeepError ? Object.assign(error, { file, line: lineAt(code, error.offset) }) : error;
  }
}

export function shaderFromSource(file: string, code: string): Shader {
  const module = parseFile(file, code);
  return { ...reflect(module), file, code, module, locate: (line) => ({ file, line }) };
}

/** For where no browser's compiler will see the shader, and say it better. */
export function refuseUnparsed({ module, code, locate }: Shader): void {
  const [first] = module.ast.diagnostics;
  if (!first) return;
  const line = lineAt(code, first.start);
  throw new CompileError(explained(first.message, code.split('\n')[line - 1]), locate(line));
}

const recent = new Map<string, Shader>();

export function loadShader(files: Record<string, string>, file: string): Shader {
  const cached = recent.get(file);
  const own = cached?.code === files[file] ? cached : shaderFromSource(file, files[file]);
  recent.set(file, own);
  // The linker rejects builtins that it does not know, so a file without imports never meets it.
  if (!own.module.ast.imports.length) return own;

  const { files: sources, reveal } = disguisePrints(withAttributesFirst(files));
  const map = link(sources, file);
  const code = map.dest.text;
  const locate = (line: number, column = 1): Place => {
    const lines = code.split('\n');
    const text = lines[line - 1] ?? '';
    const inLine = Math.max(0, text.search(/\S/), Math.min(column, text.length) - 1);
    const { src, position } = map.destToSrc(lines.slice(0, line - 1).join('\n').length + (line > 1 ? 1 : 0) + inLine);
    const origin = fileOf(sources, src.text);
    // What the linker wrote itself has no origin.
    if (!origin && column > 1) return locate(line);
    return { file: origin ?? file, line: lineAt(src.text, position) };
  };
  return { ...shaderFromSource(file, reveal(code)), locate };
}

/** The linker takes a `@diagnostic` before `fn`, where it means the same as before the body. */
function withAttributesFirst(files: Record<string, string>): Record<string, string> {
  function moved(code: string): string {
    const module = parse(code);
    const edits = new Edits(code);
    for (const attributes of bodyAttributes(module.bare)) {
      edits.insert(attributes.fn, textOf(module, attributes));
      edits.replace(attributes, '');
    }
    return edits.apply();
  }
  const affected = Object.keys(files).filter((name) => name.endsWith('.wgsl') && files[name].includes('diagnostic'));
  return { ...files, ...Object.fromEntries(affected.map((name) => [name, moved(files[name])])) };
}

const fileOf = (files: Record<string, string>, text: string) =>
  Object.entries({ ...files, ...LIBRARY_FILES }).find(([, known]) => known === text)?.[0];

function link(files: Record<string, string>, file: string): SrcMap {
  const failure = (message: string, place: Place) =>
    new CompileError(explained(message, files[place.file]?.split('\n')[place.line - 1]), place);
  try {
    return _linkSync({
      weslSrc: Object.assign(Object.create(null), files),
      rootModuleName: file,
      libs: [LIBRARY_BUNDLE],
    });
  } catch (error) {
    const { message, src, span, cause, weslLocation } = error as Partial<WeslParseError> & { weslLocation?: Place };
    if (src && span) {
      const place = { file: fileOf(files, src.src) ?? file, line: lineAt(src.src, span[0]) };
      throw failure((cause as Error).message, place);
    }
    const place = weslLocation && {
      file: weslLocation.file.replace(/^\.\//, '').replace(/\.wesl$/, '.wgsl'),
      line: weslLocation.line,
    };
    throw failure(
      String(message)
        .split('\n')[0]
        .replace(/ in file: .*/, ''),
      place ?? { file, line: 1 },
    );
  }
}
