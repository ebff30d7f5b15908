/** The linker knows neither strings nor `printf`, so they pass through it as numbers and as calls of a builtin. */
import { Edits } from '../edits';
import { parse, walk } from '../parse';
import { mayPrint, printKind } from './calls';

const MARK = '0x6b70c0de';

export function disguisePrints(files: Record<string, string>) {
  const hidden: string[] = [];
  const markFor = (text: string) => `${MARK}${(hidden.push(text) - 1).toString(16).padStart(4, '0')}`;

  function disguise(code: string): string {
    const module = parse(code);
    const edits = new Edits(code);
    for (const [start, { end }] of module.strings) edits.replace({ start, end }, markFor(code.slice(start, end)));
    walk(module.ast.moduleElem, (element) => {
      const kind = element.kind === 'call-expression' && printKind(module, element);
      if (!kind) return;
      const head = { start: element.start, end: module.bare.indexOf('(', element.start) + 1 };
      edits.replace(head, `select(${markFor(kind)},`);
    });
    return edits.apply();
  }

  function reveal(linked: string): string {
    if (!hidden.length) return linked;
    const { bare } = parse(linked);
    const marks = new RegExp(`select\\(\\s*${MARK}(\\w{4}),?|${MARK}(\\w{4})`, 'g');
    return linked.replace(marks, (all, call?: string, string?: string) => {
      const text = hidden[Number.parseInt(call ?? string ?? '', 16)];
      if (!call) return text ?? all;
      return `${new RegExp(`\\b(fn|const|override|alias|struct) ${text}\\b`).test(bare) ? 'kp_' : ''}${text}(${all.replace(/[^\n]/g, '')}`;
    });
  }

  const entries = Object.entries(files).filter(([name]) => name.endsWith('.wgsl'));
  return {
    files: Object.fromEntries(entries.map(([name, code]) => [name, mayPrint(code) ? disguise(code) : code])),
    reveal,
  };
}
