import { documentOf } from './document';
import { FUNCTIONS, functionHelp, type Signature } from './functions';
import { commentOn, signatureOf } from './hover';
import { enclosingList, original, resolveName } from './names';
import type { Files } from './tokens';
import { ATTRIBUTES, entryOf, typeHelp } from './words';

export interface SignatureHelp {
  name: string;
  signatures: Signature[];
  /** Markdown. */
  help: string;
  /** The first signature that has room for the argument at the cursor. */
  active: number;
  argument: number;
}

const taking = (...lists: string[][]) => lists.map((parameters) => ({ parameters, result: '' }));

function builtinSignatures(name: string): Signature[] | undefined {
  const [, columns, rows] = /^(?:vec|mat)([234])(?:x([234]))?[fiuh]?$/.exec(name) ?? [];
  const components = [...'xyzw'.slice(0, Number(columns))];
  if (rows) return taking(components.map((_, i) => `column${i}: vec${rows}`));
  if (columns) return taking(components, ['all']);
  return /^(?:[fiu]32|f16|bool)$/.test(name) ? taking(['value']) : FUNCTIONS.get(name)?.signatures;
}

export function signatureHelp(files: Files, file: string, offset: number): SignatureHelp | undefined {
  const document = documentOf(files, file);
  const list = enclosingList(document, offset);
  if (!list || document.declaredBy.has(list.callee)) return undefined;
  const { callee, isAttribute, argument } = list;
  const answer = (name: string, signatures: Signature[] | undefined, help = '') => {
    const active = Math.max(0, signatures?.findIndex(({ parameters }) => parameters.length > argument) ?? 0);
    const isOpenEnded = signatures?.[0].parameters.at(-1)?.startsWith('...');
    return signatures && { name, signatures, help, active, argument: isOpenEnded ? Math.min(argument, 1) : argument };
  };
  if (isAttribute) {
    const [parameters, help] = entryOf(ATTRIBUTES, callee.text) ?? [];
    return parameters ? answer(`@${callee.text}`, taking(parameters.split(', ')), help) : undefined;
  }
  const declaration = original(files, resolveName(files, document, callee));
  if (!declaration)
    return answer(callee.text, builtinSignatures(callee.text), typeHelp(callee.text) ?? functionHelp(callee.text));
  const callable = declaration.kind === 'fn' || declaration.kind === 'struct';
  return callable ? answer(callee.text, [signatureOf(declaration)], commentOn(files, declaration)) : undefined;
}
