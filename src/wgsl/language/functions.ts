/** The builtin functions: their signatures, and a line of help for each. */

/** What the capital letters in a signature stand for. */
const TYPE_LETTERS: Record<string, string> = {
  F: 'a float or a vector of floats',
  I: 'i32, u32 or a vector of them',
  N: 'a number or a vector of numbers',
  V: 'a vector of floats',
  S: 'the type of one component',
  A: 'u32 or i32',
  T: 'any fitting type',
};

const ATOMIC = 'p: ptr<storage, atomic<A>, read_write>';
const SAMPLED = 't: texture_2d<f32>, s: sampler, at: vec2f';
const DEPTH = 't: texture_depth_2d, s: sampler_comparison, at: vec2f, depth: f32';

/** A line in brackets gives the signatures, separated by `;`, of the functions below it. */
const TABLE = `
(x: F) -> F
acos The angle in radians whose cosine is x, for x from -1 to 1.
acosh The inverse hyperbolic cosine, for x of at least 1.
asin The angle in radians whose sine is x, for x from -1 to 1.
asinh The inverse hyperbolic sine.
atan The angle in radians whose tangent is x.
atanh The inverse hyperbolic tangent, for x between -1 and 1.
ceil Rounds up to a whole number.
cos The cosine of an angle in radians. Its accuracy is promised only from -π to π.
cosh The hyperbolic cosine.
degrees Turns radians into degrees.
exp e to the power x.
exp2 2 to the power x.
floor Rounds down to a whole number.
fract x - floor(x), which is never negative.
inverseSqrt 1 / sqrt(x), for positive x.
log The natural logarithm, for positive x.
log2 The logarithm to base 2, for positive x.
quantizeToF16 Rounds an f32 to a value that an f16 can hold.
radians Turns degrees into radians.
round Rounds to the nearest whole number. Halves go to the even one.
saturate Clamps to the range from 0 to 1.
sin The sine of an angle in radians. Its accuracy is promised only from -π to π.
sinh The hyperbolic sine.
sqrt The square root. For negative x the result may be anything.
tan The tangent of an angle in radians.
tanh The hyperbolic tangent.
trunc Rounds toward zero.
dpdx The change of x from pixel to pixel, across. Fragment shaders only.
dpdxCoarse dpdx, perhaps shared by neighbouring pixels. Fragment shaders only.
dpdxFine dpdx, from this pixel's own row. Fragment shaders only.
dpdy The change of x from pixel to pixel, down. Fragment shaders only.
dpdyCoarse dpdy, perhaps shared by neighbouring pixels. Fragment shaders only.
dpdyFine dpdy, from this pixel's own column. Fragment shaders only.
fwidth abs(dpdx(x)) + abs(dpdy(x)). Fragment shaders only.
fwidthCoarse fwidth, from the coarse derivatives. Fragment shaders only.
fwidthFine fwidth, from the fine derivatives. Fragment shaders only.
(x: N) -> N
abs The absolute value.
sign -1, 0 or 1, by the sign of x. Not for u32.
(a: N, b: N) -> N
max The greater of the two, component by component.
min The lesser of the two, component by component.
(x: N, low: N, high: N) -> N
clamp Keeps x between low and high.
(y: F, x: F) -> F
atan2 The angle of the point (x, y), from -π to π.
(base: F, exponent: F) -> F
pow base to that power. For a negative base the result may be anything, even when squaring.
(a: F, b: F, c: F) -> F
fma a * b + c. Whether it rounds once or twice depends on the GPU.
(a: F, b: F, t: F) -> F; (a: V, b: V, t: S) -> V
mix Blends from a at t = 0 to b at t = 1.
(edge: F, x: F) -> F
step 1 where x has reached the edge, else 0.
(low: F, high: F, x: F) -> F
smoothstep Rises along an S curve from 0 at low to 1 at high.
(x: F, exponent: I) -> F
ldexp x times 2 to that power. The exponent is signed.
(x: F) -> { fract, exp }
frexp Splits x into .fract, of magnitude from 0.5 to 1, and the power of two .exp.
(x: F) -> { fract, whole }
modf Splits x into .whole and .fract, both with the sign of x.
(x: F) -> S
length The Euclidean length of a vector. For an array, use arrayLength.
(a: F, b: F) -> S
distance length(a - b).
(a: vec3<S>, b: vec3<S>) -> vec3<S>
cross The vector at right angles to both, by the right-hand rule.
(a: V, b: V) -> S
dot The sum of the products of the components. Integer vectors work too.
(v: V) -> V
normalize The vector of length 1 in the same direction. v must not be zero.
(v: V, incident: V, normal: V) -> V
faceForward v if dot(incident, normal) is negative, else -v.
(incident: V, normal: V) -> V
reflect The direction after bouncing off a surface with this unit normal.
(incident: V, normal: V, ratio: S) -> V
refract The direction after entering a surface, for a ratio of refractive indices. Zero if all is reflected.
(m: matCxC<S>) -> S
determinant The determinant of a square matrix.
(m: matCxR<S>) -> matRxC<S>
transpose Swaps rows and columns.
(ifFalse: T, ifTrue: T, condition: bool) -> T; (ifFalse: vecN<T>, ifTrue: vecN<T>, condition: vecN<bool>) -> vecN<T>
select Picks one of two values. The one for false comes first, and both are evaluated.
(v: vecN<bool>) -> bool
all Whether every component is true.
any Whether some component is true.
(p: ptr<storage, array<T>, read_write>) -> u32
arrayLength The number of elements in a storage array of no fixed length. Pass a pointer: arrayLength(&x).
(x: N) -> T
bitcast The same bits as another type: bitcast<u32>(1.0f).
(x: I) -> I
countLeadingZeros How many zero bits stand above the highest one.
countOneBits How many bits are set.
countTrailingZeros How many zero bits stand below the lowest one.
firstLeadingBit The position of the highest set bit (if negative, clear bit), or all ones without one.
firstTrailingBit The position of the lowest set bit, or all ones for 0.
reverseBits The 32 bits in the opposite order.
(x: I, offset: u32, count: u32) -> I
extractBits count bits of x, from bit offset up. Signed types extend the sign.
(x: I, bits: I, offset: u32, count: u32) -> I
insertBits x with count bits, from bit offset up, replaced by the lowest of bits.
(a: u32, b: u32) -> u32
dot4U8Packed The dot product of two sets of four unsigned bytes.
(a: u32, b: u32) -> i32
dot4I8Packed The dot product of two sets of four signed bytes.
(v: vec4f) -> u32
pack4x8snorm Four floats from -1 to 1 as signed bytes, x lowest.
pack4x8unorm Four floats from 0 to 1 as bytes, x lowest.
(v: vec4i) -> u32
pack4xI8 The low byte of each component, x lowest.
pack4xI8Clamp Each component clamped to a signed byte, x lowest.
(v: vec4u) -> u32
pack4xU8 The low byte of each component, x lowest.
pack4xU8Clamp Each component clamped to 255, x lowest.
(v: vec2f) -> u32
pack2x16snorm Two floats from -1 to 1 as signed 16-bit integers, x lowest.
pack2x16unorm Two floats from 0 to 1 as 16-bit integers, x lowest.
pack2x16float Two floats as 16-bit floats, x lowest. It needs no f16 feature.
(word: u32) -> vec4f
unpack4x8snorm Four signed bytes as floats from -1 to 1.
unpack4x8unorm Four bytes as floats from 0 to 1.
(word: u32) -> vec4i
unpack4xI8 The four bytes as signed integers, the lowest first.
(word: u32) -> vec4u
unpack4xU8 The four bytes, the lowest first.
(word: u32) -> vec2f
unpack2x16snorm Two signed 16-bit integers as floats from -1 to 1.
unpack2x16unorm Two 16-bit integers as floats from 0 to 1.
unpack2x16float Two 16-bit floats as f32.
(${ATOMIC}) -> A
atomicLoad Reads an atomic, in storage or workgroup memory.
(${ATOMIC}, value: A)
atomicStore Writes an atomic, in storage or workgroup memory.
(${ATOMIC}, value: A) -> A
atomicAdd Adds in one indivisible step, and returns the old value.
atomicSub Subtracts in one indivisible step, and returns the old value.
atomicMax Keeps the greater in one indivisible step, and returns the old value.
atomicMin Keeps the lesser in one indivisible step, and returns the old value.
atomicAnd Clears the bits that value lacks in one indivisible step, and returns the old value.
atomicOr Sets the bits of value in one indivisible step, and returns the old value.
atomicXor Flips the bits of value in one indivisible step, and returns the old value.
atomicExchange Stores value, and returns what it replaced.
(p: ptr<storage, atomic<vec2u>, read_write>, value: vec2u)
atomicStoreMax Keeps the greater of two 64-bit numbers, low word first. Needs the atomic_vec2u_min_max extension, which few browsers have.
atomicStoreMin Keeps the lesser of two 64-bit numbers, low word first. Needs the atomic_vec2u_min_max extension, which few browsers have.
(${ATOMIC}, expected: A, value: A) -> { old_value, exchanged }
atomicCompareExchangeWeak Stores value if the atomic holds expected. It may fail for no reason, so loop until .exchanged.
()
workgroupBarrier Waits for the whole workgroup, and makes its writes to workgroup memory visible. All must reach it.
storageBarrier Waits for the whole workgroup, and makes its writes to storage visible to it. Other workgroups do not wait.
textureBarrier Waits for the whole workgroup, and makes its writes to storage textures visible to it.
(p: ptr<workgroup, T>) -> T
workgroupUniformLoad Reads workgroup memory between two barriers, so that a branch on the result may hold a barrier.
() -> bool
subgroupElect True in the lowest active lane alone.
(condition: bool) -> bool
subgroupAll Whether the condition holds in every active lane.
subgroupAny Whether the condition holds in some active lane.
(condition: bool) -> vec4u
subgroupBallot A bit for each active lane in which the condition holds. Lane 0 is the lowest bit of x.
(x: N) -> N
subgroupAdd The sum over the active lanes.
subgroupExclusiveAdd The sum over the active lanes below this one.
subgroupInclusiveAdd The sum over the active lanes up to and with this one.
subgroupMul The product over the active lanes.
subgroupExclusiveMul The product over the active lanes below this one.
subgroupInclusiveMul The product over the active lanes up to and with this one.
subgroupMax The greatest value among the active lanes.
subgroupMin The least value among the active lanes.
subgroupBroadcastFirst The value in the lowest active lane.
quadSwapX The value of the neighbour across, in a 2 × 2 group of lanes.
quadSwapY The value of the neighbour above or below, in a 2 × 2 group of lanes.
quadSwapDiagonal The value of the opposite corner, in a 2 × 2 group of lanes.
(x: I) -> I
subgroupAnd The bits that all active lanes have.
subgroupOr The bits that some active lane has.
subgroupXor The bits that an odd number of active lanes have.
(x: N, lane: u32) -> N
subgroupBroadcast The value in that lane, whose number must be a constant.
subgroupShuffle The value in that lane, which each lane may choose for itself.
quadBroadcast The value in that one of four lanes, whose number must be a constant.
(x: N, delta: u32) -> N
subgroupShuffleUp The value in the lane delta below this one. All must pass the same delta.
subgroupShuffleDown The value in the lane delta above this one. All must pass the same delta.
(x: N, mask: u32) -> N
subgroupShuffleXor The value in the lane whose number is this one's ^ mask. All must pass the same mask.
(t: texture_2d<T>) -> vec2u; (t: texture_2d<T>, level: u32) -> vec2u; (t: texture_3d<T>) -> vec3u
textureDimensions The size in texels, of any kind of texture.
(t: texture_2d<T>, at: vec2u, level: u32) -> vec4<T>; (t: texture_3d<T>, at: vec3u, level: u32) -> vec4<T>; (t: texture_2d_array<T>, at: vec2u, layer: u32, level: u32) -> vec4<T>; (t: texture_storage_2d<format, read>, at: vec2u) -> vec4<T>
textureLoad One texel, unfiltered. The coordinates may be signed too.
(t: texture_storage_2d<format, write>, at: vec2u, value: vec4<T>); (t: texture_storage_3d<format, write>, at: vec3u, value: vec4<T>); (t: texture_storage_2d_array<format, write>, at: vec2u, layer: u32, value: vec4<T>)
textureStore Writes one texel. Channels that the format lacks are dropped.
(t: texture_2d_array<T>) -> u32
textureNumLayers The number of layers.
(t: texture_2d<T>) -> u32
textureNumLevels The number of mip levels.
(t: texture_multisampled_2d<T>) -> u32
textureNumSamples The number of samples in a texel.
(${SAMPLED}) -> vec4f
textureSample A filtered value. Fragment shaders only: a kernel uses textureSampleLevel.
textureSampleBaseClampToEdge A filtered value from level 0, which never wraps around an edge.
(${SAMPLED}, level: f32) -> vec4f; (t: texture_3d<f32>, s: sampler, at: vec3f, level: f32) -> vec4f
textureSampleLevel A filtered value from this mip level. Coordinates run from 0 to 1.
(${SAMPLED}, bias: f32) -> vec4f
textureSampleBias textureSample, with the mip level shifted. Fragment shaders only.
(${SAMPLED}, ddx: vec2f, ddy: vec2f) -> vec4f
textureSampleGrad A filtered value, at the mip level that these gradients call for.
(channel: u32, ${SAMPLED}) -> vec4f
textureGather One channel, a constant, of the four texels around a point.
(${DEPTH}) -> f32
textureSampleCompare The filtered share of texels that pass the depth test. Fragment shaders only.
textureSampleCompareLevel The filtered share of level 0's texels that pass the depth test.
(${DEPTH}) -> vec4f
textureGatherCompare The depth test's result for each of the four texels around a point.
(format: "text", ...values)
printf Kernelpad's own: prints to the Console, with the invocation and the line. Timed repeats leave it out.
(condition: bool)
assert Kernelpad's own: stops the run, naming the invocation, if the condition is false. Timed repeats leave it out.
`;

export interface Signature {
  parameters: string[];
  /** Empty, or ` -> type`. */
  result: string;
}

function readSignature(text: string): Signature {
  const [list, result] = text.slice(1).split(')');
  return { parameters: list.split(/, (?=\w+: |\.\.\.)/).filter(Boolean), result };
}

export const FUNCTIONS = new Map<string, { signatures: Signature[]; help: string }>();

let signatures: Signature[] = [];
for (const line of TABLE.trim().split('\n')) {
  const [name, ...words] = line.split(' ');
  if (line[0] === '(') signatures = line.split('; ').map(readSignature);
  else FUNCTIONS.set(name, { signatures, help: words.join(' ') });
}

export const signatureText = (name: string, { parameters, result }: Signature) =>
  `${name}(${parameters.join(', ')})${result}`;

/** Markdown: the line of help, and what the letters in its signatures mean. */
export function functionHelp(name: string): string {
  const { signatures = [], help = '' } = FUNCTIONS.get(name) ?? {};
  const letters = new Set(signatures.flatMap((each) => signatureText('', each).match(/\b[A-Z]\b/g) ?? []));
  const legend = [...letters].map((letter) => `\`${letter}\` is ${TYPE_LETTERS[letter]}.`).join(' ');
  const needs = /^(?:subgroup|quad)/.test(name) ? ' Needs `enable subgroups;`.' : '';
  return `${help.replace(/[*<]/g, '\\$&')}${needs}\n\n${legend}`.trim();
}
