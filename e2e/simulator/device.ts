/** Runs in the page: one dispatch on plain WebGPU. Bytes go both ways as JSON, which crosses far faster than a list. Resources are in the order of their bindings. */
export async function dispatchOnDevice({ code, resources, workgroups, constants }) {
  if (!window.plainDevice) {
    const adapter = await navigator.gpu.requestAdapter();
    const requiredFeatures = ['subgroups', 'shader-f16'].filter((name) => adapter.features.has(name));
    window.plainDevice = await adapter.requestDevice({ requiredFeatures });
  }
  const device = window.plainDevice;
  const module = device.createShaderModule({ code });
  const error = (await module.getCompilationInfo()).messages.find(({ type }) => type === 'error');
  if (error) throw new Error(`Line ${error.lineNum}, column ${error.linePos}: ${error.message}`);

  device.pushErrorScope('validation');
  const { STORAGE, UNIFORM, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const textureUsage = GPUTextureUsage.COPY_SRC | GPUTextureUsage.COPY_DST | GPUTextureUsage.TEXTURE_BINDING;
  const made = resources.map(({ bytes, format, size, dimension, view, isStorage }) => {
    const data = new Uint8Array(JSON.parse(bytes));
    if (!format) {
      const buffer = device.createBuffer({ size: data.length, usage: STORAGE | UNIFORM | COPY_SRC | COPY_DST });
      device.queue.writeBuffer(buffer, 0, data);
      return { buffer, resource: { buffer }, rows: 1, rowBytes: data.length };
    }
    const usage = textureUsage | (isStorage ? GPUTextureUsage.STORAGE_BINDING : 0);
    const texture = device.createTexture({ size, format, dimension, usage });
    const rowBytes = data.length / size[1] / size[2];
    device.queue.writeTexture({ texture }, data, { bytesPerRow: rowBytes, rowsPerImage: size[1] }, size);
    return { texture, resource: texture.createView({ dimension: view }), size, rows: size[1] * size[2], rowBytes };
  });
  const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module, constants } });
  const entries = made.map(({ resource }, binding) => ({ binding, resource }));
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(...workgroups);
  pass.end();
  const readers = made.map(({ buffer, texture, size, rows, rowBytes }) => {
    const bytesPerRow = Math.ceil(rowBytes / 256) * 256;
    const staging = device.createBuffer({ size: rows * bytesPerRow, usage: MAP_READ | COPY_DST });
    if (buffer) encoder.copyBufferToBuffer(buffer, 0, staging, 0, rowBytes);
    else encoder.copyTextureToBuffer({ texture }, { buffer: staging, bytesPerRow, rowsPerImage: size[1] }, size);
    return async () => {
      await staging.mapAsync(GPUMapMode.READ);
      return [...new Uint8Array(staging.getMappedRange())].filter((_, i) => i % bytesPerRow < rowBytes);
    };
  });
  device.queue.submit([encoder.finish()]);
  const invalid = await device.popErrorScope();
  if (invalid) throw new Error(invalid.message);
  return JSON.stringify(await Promise.all(readers.map((read) => read())));
}
