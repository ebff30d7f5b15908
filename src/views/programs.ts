/** Shaders with their bind group layouts, and the pipelines made from them. */
import { cleared, type Graphics } from './graphics';
import common from './shaders/common.wgsl?raw';

const BINDINGS = {
  uniform: { buffer: { type: 'uniform' } },
  data: { buffer: { type: 'read-only-storage' } },
  result: { buffer: { type: 'storage' } },
  sampler: { sampler: {} },
  smooth: { texture: {} },
  exact: { texture: { sampleType: 'unfilterable-float' } },
  depth: { texture: { sampleType: 'depth', multisampled: true } },
} as const;

export type Group = readonly (keyof typeof BINDINGS)[];

export interface Program {
  name: string;
  code: string[];
  groups: Group[];
}

function groupLayout(graphics: Graphics, group: Group): GPUBindGroupLayout {
  const { VERTEX, FRAGMENT, COMPUTE } = GPUShaderStage;
  const entries = group.map((kind, binding) => ({
    binding,
    visibility: kind === 'result' ? COMPUTE : VERTEX | FRAGMENT | COMPUTE,
    ...BINDINGS[kind],
  }));
  return graphics.once(`layout ${group}`, () => graphics.device.createBindGroupLayout({ entries }));
}

export const bind = (graphics: Graphics, group: Group, resources: GPUBindingResource[]) =>
  graphics.bindGroup(groupLayout(graphics, group), resources);

function compile(graphics: Graphics, { name, code, groups }: Program) {
  const { device } = graphics;
  return graphics.once(`program ${name}`, () => ({
    module: device.createShaderModule({ label: name, code: [common, ...code].join('\n') }),
    layout: device.createPipelineLayout({ bindGroupLayouts: groups.map((group) => groupLayout(graphics, group)) }),
  }));
}

export function computePipeline(graphics: Graphics, program: Program): Promise<GPUComputePipeline> {
  return graphics.once(`pipeline ${program.name}`, () =>
    graphics.call((device) => {
      const { module, layout } = compile(graphics, program);
      return device.createComputePipelineAsync({ layout, compute: { module } });
    }),
  );
}

export interface Stages extends Pick<GPURenderPipelineDescriptor, 'primitive' | 'depthStencil' | 'multisample'> {
  vertex: string;
  fragment: string;
  targets: GPUColorTargetState[];
}

export function renderPipeline(graphics: Graphics, program: Program, stages: Stages): Promise<GPURenderPipeline> {
  const { vertex, fragment, targets, ...states } = stages;
  return graphics.once(`pipeline ${program.name} ${JSON.stringify(stages)}`, () =>
    graphics.call((device) => {
      const { module, layout } = compile(graphics, program);
      return device.createRenderPipelineAsync({
        ...states,
        layout,
        vertex: { module, entryPoint: vertex },
        fragment: { module, entryPoint: fragment, targets },
      });
    }),
  );
}

/** A pipeline that runs `fragment` once for each texel of its targets. */
export const fillPipeline = (graphics: Graphics, program: Program, fragment: string, formats: GPUTextureFormat[]) =>
  renderPipeline(graphics, program, { vertex: 'cover', fragment, targets: formats.map((format) => ({ format })) });

export function fill(
  encoder: GPUCommandEncoder,
  pipeline: GPURenderPipeline,
  targets: GPUTexture[],
  groups: GPUBindGroup[],
): void {
  const pass = encoder.beginRenderPass({ colorAttachments: targets.map(cleared) });
  pass.setPipeline(pipeline);
  for (const [index, group] of groups.entries()) pass.setBindGroup(index, group);
  pass.draw(3);
  pass.end();
}
