@group(0) @binding(0) var<uniform> start: u32;
@group(0) @binding(1) var<uniform> rounds: u32;
@group(0) @binding(2) var<storage, read_write> y: array<u32>;

// One workgroup does the whole range, which leaves a large GPU about as fast as a CPU.
@compute @workgroup_size(256)
fn chain(@builtin(local_invocation_index) lane: u32) {
  for (var index = lane; index < arrayLength(&y); index += 256) {
    var value = start + index;
    for (var i = 0u; i < rounds; i++) { value = (value ^ (value >> 15)) * 2654435761; }
    y[index] = value;
  }
}
