/** WGSL's own vocabulary, other than its functions. Each entry has a line of help. */
export const DECLARATION_KEYWORDS =
  'alias const const_assert diagnostic enable fn import override requires struct var'.split(' ');

export const STATEMENT_KEYWORDS =
  'break case const const_assert continue continuing default discard else false for if let loop return switch true var while'.split(
    ' ',
  );

const RESERVED =
  `NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become cast catch
class co_await co_return co_yield coherent column_major common compile compile_fragment concept const_cast consteval
constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit export extends
extern external fallthrough filter final finally friend from fxgroup get goto groupshared highp impl implements inline
instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut mutable namespace new nil
noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr of operator package packoffset
partition pass patch pixelfragment precise precision premerge priv protected pub public readonly ref regardless register
reinterpret_cast require resource restrict self set shared sizeof smooth snorm static static_assert static_cast std
subroutine super target template this thread_local throw trait try type typedef typeid typename typeof union unless
unorm unsafe unsized use using varying virtual volatile wgsl where with writeonly yield`.split(/\s+/);

const TAKEN = new Set([...DECLARATION_KEYWORDS, ...STATEMENT_KEYWORDS, ...RESERVED]);

/** Why this cannot be a name, if it cannot. */
export function nameObjection(name: string): string | undefined {
  if (TAKEN.has(name)) return `WGSL reserves the word '${name}'.`;
  if (/^(?!__|_$)[_\p{XID_Start}]\p{XID_Continue}*$/u.test(name)) return undefined;
  return 'A name is letters, digits and underscores, and starts with neither a digit nor two underscores.';
}

/** The parameters of each, and its help. */
export const ATTRIBUTES: Record<string, [parameters: string, help: string]> = {
  align: ['bytes', 'Starts this member at a multiple of so many bytes, a power of two.'],
  binding: ['number', "The resource's number within its group. `gpu.run` finds it by name."],
  blend_src: ['index', 'Which of two colours a fragment output is, in dual-source blending.'],
  builtin: ['name', 'Fills this parameter or member with a value that the GPU supplies.'],
  compute: ['', 'Makes this function a kernel, which TypeScript can import. It needs `@workgroup_size` too.'],
  diagnostic: ['severity, rule', 'Changes how seriously the compiler takes one of its rules here.'],
  fragment: ['', 'Makes this function a fragment shader.'],
  group: ['number', 'The bind group that holds this resource.'],
  id: ['number', 'The number by which WebGPU knows this override.'],
  interpolate: ['type, sampling?', 'How a value varies across a triangle.'],
  invariant: ['', 'Has the position computed identically in every pipeline.'],
  location: ['number', 'The slot of an input or output of a vertex or fragment shader.'],
  must_use: ['', "Makes it an error to drop this function's result."],
  size: ['bytes', 'Pads this member to so many bytes.'],
  vertex: ['', 'Makes this function a vertex shader.'],
  workgroup_size: ['x, y?, z?', 'The invocations in one workgroup, along each axis. Every device allows 256 in all.'],
};

/** The type of each, and its help. */
export const BUILTIN_VALUES: Record<string, [type: string, help: string]> = {
  global_invocation_id: ['vec3u', 'Its place in the whole dispatch: `workgroup_id * size + local_invocation_id`.'],
  local_invocation_id: ['vec3u', "The invocation's place in its workgroup."],
  local_invocation_index: ['u32', "The invocation's place in its workgroup as one number, with x fastest."],
  workgroup_id: ['vec3u', "The workgroup's place in the dispatch."],
  num_workgroups: ['vec3u', 'How many workgroups were dispatched along each axis.'],
  global_invocation_index: ['u32', '`global_invocation_id` as one number. Not in every browser.'],
  workgroup_index: ['u32', '`workgroup_id` as one number. Not in every browser.'],
  subgroup_invocation_id: ['u32', "The invocation's lane in its subgroup. Needs `enable subgroups;`."],
  subgroup_size: ['u32', 'The lanes in a subgroup, from 4 to 128. Needs `enable subgroups;`.'],
  subgroup_id: ['u32', "The subgroup's place in its workgroup. Not in every browser."],
  num_subgroups: ['u32', 'The subgroups in a workgroup. Not in every browser.'],
  vertex_index: ['u32', 'Vertex shaders: the number of the vertex.'],
  instance_index: ['u32', 'Vertex shaders: the number of the instance.'],
  position: ['vec4f', 'Out of a vertex shader, the clip position; into a fragment shader, the pixel.'],
  front_facing: ['bool', 'Fragment shaders: whether the triangle faces the camera.'],
  frag_depth: ['f32', 'Fragment shaders: the depth to write.'],
  sample_index: ['u32', 'Fragment shaders: the number of the sample.'],
  sample_mask: ['u32', 'Fragment shaders: a bit for each covered sample.'],
};

export const ADDRESS_SPACES: Record<string, string> = {
  storage: 'A buffer that all invocations see. Read-only unless `read_write` follows.',
  uniform: 'A small read-only buffer of fixed size.',
  workgroup: 'Fast memory that one workgroup shares, zero at first. Put a barrier between a write and reads by others.',
  private: 'A copy for each invocation, which all its functions see.',
  function: 'A local variable.',
};

export const ACCESS_MODES: Record<string, string> = {
  read: 'The kernel may only read it.',
  read_write: 'The kernel may read and write it.',
  write: 'The kernel may only write it. For storage textures.',
};

/** The words that may follow an attribute or directive. */
export const VOCABULARIES: Record<string, string[]> = {
  builtin: Object.keys(BUILTIN_VALUES),
  interpolate: 'perspective linear flat center centroid sample first either'.split(' '),
  diagnostic: 'error warning info off derivative_uniformity subgroup_uniformity'.split(' '),
  enable: 'f16 subgroups clip_distances dual_source_blending primitive_index'.split(' '),
  requires: `readonly_and_readwrite_storage_textures packed_4x8_integer_dot_product unrestricted_pointer_parameters
    pointer_composite_access uniform_buffer_standard_layout subgroup_id linear_indexing`.split(/\s+/),
};

const TYPE_HELP: [RegExp, string][] = [
  [/^bool$/, 'True or false. It cannot be in a buffer.'],
  [/^f32$/, 'A 32-bit float, good for about 7 digits.'],
  [/^f16$/, 'A 16-bit float, good for about 3 digits, up to 65,504. Needs `enable f16;`.'],
  [/^i32$/, 'A signed 32-bit integer, which wraps on overflow.'],
  [/^u32$/, 'An unsigned 32-bit integer, which wraps on overflow.'],
  [/^vec(\d)[fiuh]?$/, 'A vector of $1 components. Operators work on each.'],
  [/^mat(\d)x(\d)[fh]?$/, 'A matrix of $1 columns and $2 rows. An index picks a column.'],
  [/^array$/, '`array<T, N>` has N elements. In a storage buffer, `array<T>` has as many as fit.'],
  [
    /^atomic$/,
    '`atomic<u32>` or `atomic<i32>`: a number that invocations may change at once, by the atomic functions.',
  ],
  [/^ptr$/, '`ptr<space, T>` points to a variable. `&v` makes one and `*p` follows it.'],
  [/^sampler\w*$/, 'How a texture is filtered, and what lies past its edge.'],
  [/^texture_storage\w+$/, 'A texture that a kernel can write, with a format and an access mode.'],
  [/^texture_\w+$/, 'A texture to load from or sample.'],
];

export function typeHelp(name: string): string | undefined {
  const entry = TYPE_HELP.find(([pattern]) => pattern.test(name));
  return entry && name.replace(...entry);
}

/** A table's entry. A user's name such as `constructor` must not find what every object has. */
export const entryOf = <T>(table: Record<string, T>, name: string) =>
  Object.hasOwn(table, name) ? table[name] : undefined;
