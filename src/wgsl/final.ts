import { parse } from './parse';
import { printsOf } from './print/calls';
import { hasEffects, plainCode, printError } from './print/plain';
import { refuseUnparsed, type Shader, shaderFromSource } from './shader';

/** Cuts out `printf` and `assert`. A call whose arguments change something goes to an empty function instead. */
export function finalShader(shader: Shader): Shader {
  const { module, file, locate } = shader;
  refuseUnparsed(shader);
  const error = printError(shader, locate);
  if (error) throw error;

  let { code } = shader;
  const statements = printsOf(module).prints.map(({ statement }) => statement);
  for (const statement of statements.sort((a, b) => b.start - a.start)) {
    if (hasEffects(module, statement)) continue;
    const [before, after] = [code.slice(0, statement.call.start), code.slice(statement.call.end)];
    const isInLoopHead = /\(\s*$/.test(module.bare.slice(0, statement.call.start));
    const rest = isInLoopHead ? after : after.replace(/^\s*; */, '');
    const isWholeLine = /\n[ \t]*$/.test(before) && rest.startsWith('\n');
    code = (isWholeLine ? before.replace(/\n[ \t]*$/, '') : before) + rest;
  }
  return shaderFromSource(file, plainCode(parse(code)));
}
