/** Rewrites an entry point so that it can be dispatched in slices, with id builtins that count through them all. */
import { builtinInputs, insideBlock, paramName } from './builtins';
import { Edits } from './edits';
import { computeEntries, functionName, type Module, type Reach } from './parse';

/** The uniform that describes each slice. */
export const SLICE_BINDING = 'kp_slice';

const DECLARATIONS = `
struct KpSlice { first: vec3u, count: vec3u, total: vec3u, size: vec3u }
@group(0) @binding(990) var<uniform> ${SLICE_BINDING}: KpSlice;
fn kp_reindex(index: u32, size: vec3u) -> u32 {
  let part = kp_slice.count * size;
  let whole = kp_slice.total * size;
  let id = vec3u(index % part.x, index / part.x % part.y, index / (part.x * part.y)) + kp_slice.first * size;
  return id.x + whole.x * (id.y + whole.y * id.z);
}`;

export const isSliced = ({ declarations }: Reach) =>
  [...declarations].some((used) => used.kind === 'gvar' && used.name.decl.ident.originalName === SLICE_BINDING);

export const CORRECTIONS: Record<string, (raw: string) => string> = {
  global_invocation_id: (raw) => `${raw} + kp_slice.first * kp_slice.size`,
  workgroup_id: (raw) => `${raw} + kp_slice.first`,
  num_workgroups: () => 'kp_slice.total',
  global_invocation_index: (raw) => `kp_reindex(${raw}, kp_slice.size)`,
  workgroup_index: (raw) => `kp_reindex(${raw}, vec3u(1))`,
};

export function sliceable(module: Module, entryName: string): string {
  const edits = new Edits(module.code);
  for (const entry of computeEntries(module).filter((fn) => functionName(fn) === entryName)) {
    const inputs = builtinInputs(module, entry).filter((input) => input.builtin in CORRECTIONS);
    let prologue = ` _ = ${SLICE_BINDING};`;
    for (const param of new Set(inputs.map((input) => input.param))) {
      const name = paramName(param);
      const copy = `kp_sliced_${name}`;
      edits.replace(param.name.decl, `kp_raw_${name}`);
      prologue += ` var ${copy} = kp_raw_${name};`;
      for (const { builtin, path } of inputs.filter((input) => input.param === param)) {
        prologue += ` ${copy}${path} = ${CORRECTIONS[builtin](copy + path)};`;
      }
      prologue += ` let ${name} = ${copy};`;
    }
    edits.insert(insideBlock(module, entry.body), prologue);
  }
  return edits.apply(DECLARATIONS);
}
