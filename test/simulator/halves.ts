/** A kernel on f16, which SwiftShader lacks, and the words that it leaves in `out`. */
export const HALVES = {
  code: `enable f16;
    struct Mixed { a: f16, b: f32, c: vec3h, d: f16, m: mat2x2h }
    @group(0) @binding(0) var<storage, read_write> out: Mixed;
    var<workgroup> tile: array<f16, 3>;
    @compute @workgroup_size(1) fn main() {
      var big = 2048h;
      tile[1] = big + 1;
      tile[2] = big + 3;
      out.a = tile[2] - tile[1];
      out.b = f32(f16(f32(big) / 20480));
      out.c = vec3h(mat2x2h(1, 2, 3, 4) * vec2(0.5h, big / 2048), -big * 16);
      out.d = f16(u32(big) + 7);
      out.m[1] = bitcast<vec2h>(bitcast<u32>(vec2h(big, 1)) + 1);
    }`,
  words: [0x4400, 0x3dccc000, 0x45004300, 0x6804f800, 0, 0x3c006801],
};
