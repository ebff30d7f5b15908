/** Rules of WGSL that the simulator could run without. Where there is no GPU, nothing else would hold a kernel to them. */
import { CompileError } from '../../wgsl/errors';
import type { BlockElem, ExpressionElem, Statement } from '../../wgsl/tree';
import type { Body } from './body';
import { mismatch } from './conversions';
import { typeOf } from './expressions';
import { describe, type Operand } from './operands';
import { nameOf, templateOf } from './type-names';

type Exit = 'next' | 'break' | 'continue';

const leftByBreak = (exits: Exit[]): Exit[] => (exits.includes('break') ? ['next'] : []);

/** The ways in which a statement can be left, but for `return`. */
function exitsOf(node: Statement | undefined): Exit[] {
  switch (node?.kind) {
    case 'return':
      return [];
    case 'break':
    case 'continue':
      return [node.kind];
    case 'block':
      return node.body.reduce<Exit[]>(
        (exits, next) =>
          exits.includes('next') ? [...exits.filter((exit) => exit !== 'next'), ...exitsOf(next)] : exits,
        ['next'],
      );
    case 'if':
      return [...exitsOf(node.body), ...exitsOf(node.else)];
    case 'switch':
      return node.clauses.flatMap(({ body }) => exitsOf(body)).map((exit) => (exit === 'break' ? 'next' : exit));
    case 'for':
      return node.condition ? ['next'] : leftByBreak(exitsOf(node.body));
    case 'loop':
      return node.continuing?.breakIf ? ['next'] : leftByBreak(exitsOf(node.body));
    default:
      return ['next'];
  }
}

export const reachesEnd = (block: BlockElem) => exitsOf(block).includes('next');

export function checkPointerParameter(body: Body, declared: ExpressionElem | undefined, arg: Operand): void {
  if (!declared || nameOf(declared) !== 'ptr') return;
  const [spaceNode, typeNode] = templateOf(declared);
  if (!typeNode || !nameOf(spaceNode))
    throw new CompileError('A pointer needs an address space and a type, as in ptr<function, f32>.');
  const [space, type] = [nameOf(spaceNode), typeOf(body, typeNode)];
  if (arg.form !== 'pointer' || arg.type.name !== type.name) throw mismatch(`a pointer to ${type.name}`, describe(arg));
  if (arg.root.space !== (space === 'function' ? 'private' : space))
    throw mismatch(`a pointer into ${space} memory`, 'one into another address space');
}
