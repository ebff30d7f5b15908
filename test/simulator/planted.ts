/**
 * Kernels with one bug each. `«wrong¦right»` holds both versions, and `// !` marks the lines at fault. They run as two
 * workgroups of 8, over the declarations below.
 */
export const DECLARATIONS = `
struct Particle { position: vec3f, mass: f32 }
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;
@group(0) @binding(3) var<storage> view: array<u32>;
@group(0) @binding(4) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(5) var image: texture_storage_2d<r32uint, read_write>;
var<workgroup> tile: array<u32, 8>;
var<workgroup> grid: array<array<u32, 4>, 2>;
var<workgroup> vectors: array<vec2u, 8>;
var<workgroup> bins: array<atomic<u32>, 2>;
var<workgroup> total: u32;
fn sync() { workgroupBarrier(); }`;

export const PLANTED = {
  'a missing barrier after filling a tile': {
    element: 'tile[4]',
    says: 'Put workgroupBarrier() between',
    body: `tile[l] = data[g]; // !
      «¦workgroupBarrier();»
      out[g] = tile[7 - l]; // !`,
  },
  'a reduction without a barrier in its loop': {
    says: 'end each round with workgroupBarrier()',
    body: `tile[l] = data[g];
      workgroupBarrier();
      for (var s = 4u; s > 0; s /= 2) {
        if (l < s) { tile[l] += tile[l + s]; } // !
        «¦workgroupBarrier();»
      }`,
  },
  'a scan that reads and writes in one phase': {
    says: 'read into a `let`',
    body: `tile[l] = data[g];
      for (var s = 1u; s < 8; s *= 2) {
        workgroupBarrier();
        «if (l >= s) { tile[l] += tile[l - s]; }¦let add = select(0, tile[(l - s) % 8], l >= s); sync(); tile[l] += add;» // !
      }`,
  },
  'a tile refilled while it is still being read': {
    body: `for (var t = 0u; t < 2; t++) {
        tile[l] = data[t * 8 + l]; // !
        workgroupBarrier();
        for (var k = 0; k < 8; k++) { out[g] += tile[k]; } // !
        «¦workgroupBarrier();»
      }`,
  },
  'a histogram without atomics': { body: '«out[data[g] % 4] += 1;¦atomicAdd(&counts[data[g] % 4], 1);» // !' },
  'a workgroup total without atomics': {
    element: 'total',
    body: '«total += data[g];¦atomicAdd(&bins[0], data[g]);» // !',
  },
  'every workgroup storing its result in one place': {
    element: 'out[0]',
    says: 'workgroups (0, 0, 0) and (1, 0, 0)',
    body: 'if (l == 0) { out[«0¦w»] = data[g]; } // !',
  },
  'storageBarrier as a barrier across workgroups': {
    says: 'no barrier reaches across workgroups',
    body: `data[g] = g; // !
      storageBarrier();
      out[g] = data[«15 - g¦g ^ 7»]; // !`,
  },
  'workgroupBarrier for storage memory': {
    says: 'that takes storageBarrier()',
    body: `data[g] = g; // !
      «workgroup¦storage»Barrier();
      out[g] = data[g ^ 1]; // !`,
  },
  'storageBarrier for workgroup memory': {
    says: 'that takes workgroupBarrier()',
    body: `tile[l] = g; // !
      «storage¦workgroup»Barrier();
      out[g] = tile[l ^ 1]; // !`,
  },
  'storageBarrier for a texture': {
    element: 'image[1, 0]',
    says: 'that takes textureBarrier()',
    body: `textureStore(image, vec2u(l, w), vec4u(g)); // !
      «storage¦texture»Barrier();
      out[g] = textureLoad(image, vec2u(l ^ 1, w)).x; // !`,
  },
  'two invocations storing one texel': { body: 'textureStore(image, vec2u(l« / 2¦», w), vec4u(g)); // !' },
  'a stencil in place': {
    body: `let sum = data[(g + 15) % 16] + data[(g + 1) % 16]; // !
      «data¦out»[g] = sum; // !`,
  },
  'a race through a pointer parameter': {
    helpers: 'fn bump(p: ptr<workgroup, u32>) { *p += 1; } // !',
    body: 'bump(&tile[l« / 2¦»]);',
  },
  'a race on a struct member through a let pointer': {
    element: 'particles[0].position.x',
    body: `let p = &particles[g];
      let q = &particles[g ^ 1];
      «q.position¦q.mass» «= vec3f(1)¦= 1»; // !
      out[g] = u32((*p).position.x); // !`,
  },
  'two bindings of one buffer': {
    aliases: { view: 'data' },
    body: `let next = view[«g ^ 1¦g»]; // !
      data[g] = next + 1; // !`,
  },
  'an atomic against a plain read': {
    aliases: { view: 'counts' },
    says: 'only one access is atomic',
    body: `atomicAdd(&counts[0], 1); // !
      out[g] = «view[0]¦atomicLoad(&counts[0])»; // !`,
  },
  'two components of one vector': {
    says: 'may rewrite the whole vector',
    body: '«vectors[l / 2][l % 2]¦grid[l / 4][l % 4]» = g; // !',
  },
  'a write by the first of two readers': {
    subgroups: true,
    body: `let seen = total; // !
      let sum = subgroupAdd(seen);
      «¦workgroupBarrier();»
      if (l == 0) { total = sum; } // !`,
  },
  'a write by the last of many readers': {
    body: `let seen = total; // !
      «¦workgroupBarrier();»
      if (l == 7) { total = seen + 1; } // !`,
  },
  'trusting a subgroup to run in lockstep': {
    subgroups: true,
    body: `tile[l] = g; // !
      let any = subgroupAny(true);
      out[g] = «tile[l ^ 1]¦subgroupShuffleXor(g, 1)»; // !`,
  },
  'a flag that publishes data to another workgroup': {
    body: `if (g == 0) { «out[0] = 5;¦atomicStore(&counts[1], 5);» atomicStore(&counts[0], 1); } // !
      if (g == 8 && atomicLoad(&counts[0]) == 1) { data[0] = «out[0]¦atomicLoad(&counts[1])»; } // !`,
  },
  'a whole array copied while it is written': {
    element: 'grid[0][1]',
    body: `grid[l / 4][l % 4] = g; // !
      «¦sync();»
      let row = grid[0]; // !
      out[g] = row[l % 4];`,
  },
  'a broadcast without workgroupUniformLoad': {
    body: `if (l == 0) { total = data[w]; } // !
      out[g] = «total¦workgroupUniformLoad(&total)»; // !`,
  },
  'a barrier after an early return': {
    kind: 'barrier',
    says: 'ends without reaching it',
    body: `«if (g >= 13) { return; }¦»
      workgroupBarrier(); // !
      if (g < 13) { out[g] = 1; }`,
  },
  'a barrier on each side of a branch': {
    kind: 'barrier',
    body: `if («l¦w» < 1) {
        workgroupBarrier(); // !
      } else {
        workgroupBarrier(); // !
      }`,
  },
  'one barrier in different iterations': {
    kind: 'barrier',
    says: 'another iteration or call',
    body: `for (var i = 0u; i < 2; i++) {
        if (i == «l¦w» % 2) { workgroupBarrier(); } // !
      }`,
  },
  'an index past the end of a buffer': { kind: 'out-of-bounds', body: 'out[g] = data[«g + 1¦(g + 1) % 16»]; // !' },
  'a negative index into a tile': {
    kind: 'out-of-bounds',
    says: 'index -1 of tile, whose length is 8',
    body: 'out[g] = tile[«i32(l) - 1¦max(i32(l) - 1, 0)»]; // !',
  },
  'a texel outside its texture': {
    kind: 'out-of-bounds',
    says: 'x = 8 in the texture image, whose width is 8',
    body: 'out[g] = textureLoad(image, vec2u(«g¦l», w)).x; // !',
  },
  'an unsigned counter that never goes below zero': {
    kind: 'endless-loop',
    body: `for (var i = «7u¦7i»; i >= 0; i--) { // !
        for (var j = 0; j < 3; j++) { out[g] += 1; }
      }`,
  },
};
