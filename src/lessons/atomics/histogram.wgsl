const BINS = 16u;

// Each pixel is from 0 to 255.
@group(0) @binding(0) var<storage> pixels: array<u32>;
@group(0) @binding(1) var<storage, read_write> counts: array<u32>;

@compute @workgroup_size(256)
fn histogram(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) local: u32,
) {
  if (id.x < arrayLength(&pixels)) {
    let bin = pixels[id.x] * BINS / 256;
    // TODO: lose no counts.
    counts[bin] += 1;
  }
}
