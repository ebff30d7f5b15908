import { compile } from '../../src/simulator';
import { bytesOf } from '../../src/wgsl/scalars';
import { shaderFromSource } from '../../src/wgsl/shader';

export { bytesOf };

/** Runs the entry point `main` over typed arrays and textures, which it changes in place. */
export function simulate(
  code,
  values = {},
  { workgroups = 1, constants, subgroupSize, races, observe, step, ...rest } = {},
) {
  const shader = typeof code === 'string' ? shaderFromSource('kernel.wgsl', code) : code;
  const program = compile(shader, 'main', { constants, subgroupSize, races, observe, step });
  const resources = Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, ArrayBuffer.isView(value) ? bytesOf(value) : value]),
  );
  return { program, ...program.run({ resources, workgroups: [...[workgroups].flat(), 1, 1].slice(0, 3), ...rest }) };
}

/** The numbers of the lines that end in `// !`. */
export const markedLines = (code) => code.split('\n').flatMap((line, i) => (line.endsWith('// !') ? [i + 1] : []));
