/** What can be seen of a paused workgroup: the followed lane's variables, and one of them in every lane. */
import type { DebugRequest, DebugView, Lane, Statement } from '../../report/debugging';
import type { Shader } from '../../wgsl/shader';
import { globalIdOf, unflatten } from '../engine/locate';
import type { Dispatch, Frame, Pause, Program } from '../interface';
import { type Named, preview, rowsOf, valueAt, valueInMemory } from './values';

export interface Scene {
  shader: Shader;
  program: Program;
  dispatch: Dispatch;
  subgroupSize: number;
  pause: Pause;
}

const LANE_CHARACTERS = 48;

const globalId = ({ program, pause }: Scene, lane: number) => globalIdOf(pause.workgroup, lane, program.workgroupSize);

function builtins(scene: Scene, lane: number): Named[] {
  const { program, dispatch, pause, subgroupSize } = scene;
  const subgroups = { subgroup_invocation_id: lane % subgroupSize, subgroup_size: subgroupSize };
  return Object.entries({
    global_invocation_id: globalId(scene, lane),
    local_invocation_id: unflatten(lane, program.workgroupSize),
    local_invocation_index: lane,
    workgroup_id: pause.workgroup,
    num_workgroups: dispatch.workgroups,
    ...(program.usesSubgroups && subgroups),
  }).map(([name, value]) => ({ name, type: Array.isArray(value) ? 'vec3u' : 'u32', value }));
}

function buffers({ shader, dispatch }: Scene): Named[] {
  return shader.bindings.flatMap(({ name, resource }) => {
    const bytes = dispatch.resources[name];
    if (resource.kind !== 'buffer' || !(bytes instanceof Uint8Array)) return [];
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    return [{ name, type: resource.layout.name, value: valueInMemory(resource.layout, view) }];
  });
}

/** A local's scope is `Locals:` and its function, so that it is not taken for another function's of that name. */
function ownScopes(scene: Scene, lane: number, frames: Frame[], only?: string): Record<string, Named[]> {
  return {
    ...Object.fromEntries(frames.map((frame) => [`Locals:${frame.function}`, frame.locals])),
    Private: scene.pause.privates(lane, only),
    Builtins: builtins(scene, lane),
  };
}

function statementOf({ program }: Scene, frame: Frame): Statement {
  const { file, line, text } = program.sites[frame.site];
  return { file, line, text };
}

function lanesOf(scene: Scene, followed: number, across = ''): Lane[] {
  const { program, pause } = scene;
  const [scope, name = '', ...path] = across.split(' ');
  const [x, y, z] = program.workgroupSize;
  const stacks = Array.from({ length: x * y * z }, (_, lane) => pause.stack(lane, name));
  const moving = new Set(pause.lanes);
  const position = (lane: number) => `${moving.has(lane)} ${stacks[lane].map(({ site }) => site)}`;
  return stacks.map((stack, lane) => {
    const variable = ownScopes(scene, lane, stack, name)[scope]?.find((candidate) => candidate.name === name);
    const value = valueAt(variable?.value, path);
    return {
      invocation: globalId(scene, lane),
      state: !stack.length ? 'ended' : position(lane) === position(followed) ? 'here' : 'elsewhere',
      at: stack[0] && statementOf(scene, stack[0]),
      value: value === undefined ? undefined : preview(value, LANE_CHARACTERS),
    };
  });
}

export function look(scene: Scene, lane: number, request: DebugRequest): Pick<DebugView, 'stack' | 'rows' | 'lanes'> {
  const { frame, open, across } = request;
  const stack = scene.pause.stack(lane);
  const { Builtins, ...own } = ownScopes(scene, lane, stack.slice(frame, frame + 1));
  const shared = { Workgroup: scene.pause.workgroupMemory(), Bindings: buffers(scene) };
  return {
    stack: stack.map((each) => ({ ...statementOf(scene, each), function: each.function })),
    rows: Object.entries({ ...own, ...shared, Builtins }).flatMap(([scope, variables]) =>
      rowsOf(scope, variables, open, !(scope in shared)),
    ),
    lanes: lanesOf(scene, lane, across),
  };
}
