/** Projects that start from source files alone. */
import type { Project } from '../../src/project';
import { importProject } from './opening';
import { useSaving } from './saving';
import { MAIN, README, sortedNames } from './workspace';

const FIRST_FILES = {
  [MAIN]: `import { experiment, param } from 'kernelpad';
import { square } from './kernel.wgsl';

export default experiment({
  params: { n: param.int(1000, { min: 1, max: 2 ** 24, scale: 'log' }) },
  input: ({ params, random }) => ({ x: random.f32(params.n) }),
  cpu: ({ x }) => ({ y: x.map((value) => value * value) }),
  async gpu({ x }, gpu) {
    const y = gpu.array(x);
    gpu.run(square, { y }, { threads: x.length });
    return { y: await y.read() };
  },
});
`,
  'kernel.wgsl': `@group(0) @binding(0) var<storage, read_write> y: array<f32>;

@compute @workgroup_size(256)
fn square(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&y)) { y[id.x] *= y[id.x]; }
}
`,
};

/** The README's title, or else the name of the first kernel file. */
function nameFor(files: Project['files']): string {
  const title = files[README]?.match(/^# +(.+)/)?.[1].trim();
  const kernel = sortedNames(files).find((name) => name.endsWith('.wgsl'));
  return title || kernel?.replace(/\.wgsl$/, '') || 'Experiment';
}

/** A number tells it from saved work of the same name. */
export function freeName(wanted: string): string {
  const taken = useSaving.getState().entries.flatMap(({ name, deletedAt }) => (deletedAt ? [] : name));
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted} ${number}`;
  return name;
}

export const startProject = (files: Project['files'], wanted = nameFor(files)) =>
  importProject({ name: freeName(wanted), files, params: {}, data: [] });

export const newProject = () => startProject(FIRST_FILES, 'New project');
