/** Which statements a breakpoint's line stands for. */
import type { Breakpoints } from '../../report/debugging';
import { declared, lineAt } from '../../wgsl/parse';
import type { Shader } from '../../wgsl/shader';
import type { Site } from '../interface';

export class Lines {
  readonly #functions;

  constructor(shader: Shader, sites: readonly Site[]) {
    const placeAt = (offset: number) => shader.locate(lineAt(shader.code, offset));
    const statements = sites
      .flatMap((site, number) => (site.kind === 'statement' ? [{ ...site, number }] : []))
      .sort((a, b) => a.start - b.start);
    this.#functions = declared(shader.module, 'fn').map(({ start, end }) => ({
      head: placeAt(start),
      statements: statements
        .filter((site) => site.start >= start && site.start < end)
        .map((site) => ({ ...site, lastLine: Math.max(site.line, placeAt(site.end - 1).line) })),
    }));
  }

  /**
   * The first statement that the line is part of or, for a line without one, the next in its function. There are
   * several sites where a function is compiled more than once.
   */
  sitesOf(file: string, line: number): number[] {
    return this.#functions.flatMap(({ head, statements }) => {
      const next = statements.find((site) => site.file === file && site.lastLine >= line);
      const isInside = next && (next.line <= line || (head.file === file && head.line <= line));
      return isInside ? statements.filter(({ start }) => start === next.start).map(({ number }) => number) : [];
    });
  }

  resolve(breakpoints: Breakpoints): { sites: Set<number>; idle: Breakpoints } {
    const files = Object.entries(breakpoints);
    const idle = files.map(([file, lines]) => [file, lines.filter((line) => !this.sitesOf(file, line).length)]);
    const sites = files.flatMap(([file, lines]) => lines.flatMap((line) => this.sitesOf(file, line)));
    return { sites: new Set(sites), idle: Object.fromEntries(idle) };
  }
}
