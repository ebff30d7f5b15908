/** Writes a shader as a TypeScript module that dispatches its kernels with WebGPU alone. */
import { type ExpressionElem, refDecl } from 'wesl/core';
import { type Layout, openTail } from './layout';
import { attribute, computeEntries, constantNumber, functionName, type Module, valueNamed, walk } from './parse';
import type { Binding, EntryPoint } from './reflect';
import type { Shader } from './shader';

const SHARED = `type Size = number | readonly [x: number, y?: number, z?: number];

const pipelines = new WeakMap<GPUDevice, Map<string, GPUComputePipeline>>();

const bound = (buffer: GPUBuffer | GPUBufferBinding) => ('buffer' in buffer ? buffer : { buffer });

function workgroupsOf(size: { threads: Size } | { workgroups: Size }, workgroupSize: number[] = []): number[] {
  if ('workgroups' in size) return [size.workgroups].flat().map((count = 1) => count);
  return [size.threads].flat().map((count = 1, axis) => Math.ceil(count / (workgroupSize[axis] ?? 1)));
}

function encode(
  device: GPUDevice,
  encoder: GPUCommandEncoder | GPUComputePassEncoder,
  entryPoint: string,
  overrides: Record<string, number | boolean | undefined>,
  groups: Record<number, GPUBindGroupEntry[]>,
  [x = 1, y = 1, z = 1]: number[],
): void {
  const most = device.limits.maxComputeWorkgroupsPerDimension;
  if (Math.max(x, y, z) > most) throw new RangeError(\`\${entryPoint} can have at most \${most} workgroups on an axis.\`);
  const constants: Record<string, number> = {};
  for (const [name, value] of Object.entries(overrides)) if (value !== undefined) constants[name] = Number(value);
  const made = pipelines.get(device) ?? new Map<string, GPUComputePipeline>();
  const key = entryPoint + JSON.stringify(constants);
  const pipeline =
    made.get(key) ??
    device.createComputePipeline({
      layout: 'auto',
      compute: { module: device.createShaderModule({ code }), entryPoint, constants },
    });
  pipelines.set(device, made.set(key, pipeline));

  const pass = 'beginComputePass' in encoder ? encoder.beginComputePass() : encoder;
  pass.setPipeline(pipeline);
  for (const [group, entries] of Object.entries(groups)) {
    const layout = pipeline.getBindGroupLayout(Number(group));
    pass.setBindGroup(Number(group), device.createBindGroup({ layout, entries }));
  }
  pass.dispatchWorkgroups(x, y, z);
  if (pass !== encoder) pass.end();
}`;

/** The expression for one axis of a workgroup's size, unless that takes arithmetic on overrides. */
function axisSize(module: Module, size: ExpressionElem): string | undefined {
  const fixed = (expression: ExpressionElem) => {
    let varies = false;
    walk(expression, (element) => {
      varies ||= element.kind === 'ref' && refDecl(element.ident, module.bindings)?.declElem?.kind === 'override';
    });
    return varies ? undefined : constantNumber(module, expression)?.toString();
  };
  const name = size.kind === 'ref' && size.ident.originalName;
  const override = name && valueNamed(module, 'override', name);
  if (!override) return fixed(size);
  const given = `options.constants?.${name}`;
  if (!override.init) return `${given} ?? 1`;
  return fixed(override.init) && `${given} ?? ${fixed(override.init)}`;
}

function bytesOf(layout: Layout): string {
  const tail = openTail(layout);
  if (tail) return `${tail.offset} bytes and then ${bytesOf(tail.layout)}`;
  return layout.kind === 'array' ? `${layout.stride} bytes for each element` : `${layout.size} bytes`;
}

function bindingField({ name, resource }: Binding): string {
  if (resource.kind === 'sampler') return `    ${name}: GPUSampler;`;
  if (resource.kind === 'texture') return `    /** \`${resource.name}\` */\n    ${name}: GPUTextureView;`;
  const { space, writable, layout } = resource;
  const help = `\`${layout.name}\`, ${bytesOf(layout)}. Usage: ${space.toUpperCase()}${writable ? ', written' : ''}.`;
  return `    /** ${help} */\n    ${name}: GPUBuffer | GPUBufferBinding;`;
}

function kernelFunction({ module, overrides }: Shader, { name, bindings }: EntryPoint, exported: string): string {
  const entry = computeEntries(module).find((fn) => functionName(fn) === name);
  const sizes = (entry && attribute(entry, 'workgroup_size'))?.map((size) => axisSize(module, size)) ?? [undefined];
  const isKnown = !sizes.includes(undefined);
  const size = isKnown ? '{ threads: Size } | { workgroups: Size }' : '{ workgroups: Size }';
  const fields = overrides.map(({ name, scalar }) => `${name}?: ${scalar === 'bool' ? 'boolean' : 'number'}`);
  const values = overrides.map(({ name, key }) => `${key}: options.constants?.${name}`);
  const groups = [...new Set(bindings.map(({ group }) => group))].map((number) => {
    const entries = bindings
      .filter(({ group }) => group === number)
      .map(({ name, binding, resource }) => {
        const value = resource.kind === 'buffer' ? `bound(bindings.${name})` : `bindings.${name}`;
        return `      { binding: ${binding}, resource: ${value} },\n`;
      });
    return `    ${number}: [\n${entries.join('')}    ],\n`;
  });
  return `/** Encodes one dispatch of \`${name}\`. The first call on a device compiles it. */
export function ${exported}(
  device: GPUDevice,
  encoder: GPUCommandEncoder | GPUComputePassEncoder,
  bindings: {
${bindings.map(bindingField).join('\n')}
  },
  options: ${fields.length ? `(${size}) & { constants?: { ${fields.join('; ')} } }` : size},
): void {
  const groups = {
${groups.join('')}  };
  const overrides = {${values.length ? ` ${values.join(', ')} ` : ''}};
  encode(device, encoder, '${name}', overrides, groups, workgroupsOf(options${isKnown ? `, [${sizes.join(', ')}]` : ''}));
}`;
}

/** `shader` is a `finalShader`. */
export function standaloneModule(shader: Shader): string {
  const layouts = shader.structs.map((struct) => {
    const offsets = struct.members.map((member) => `${member.name} at ${member.offset}`);
    return `// struct ${struct.name} takes ${bytesOf(struct)}: ${offsets.join(', ')}.\n`;
  });
  const needs = shader.extensions.length
    ? `// The device needs the features for: ${shader.extensions.join(', ')}.\n`
    : '';
  const taken = new Set<string>();
  const functions = shader.entryPoints.map((entry) => {
    let exported = `encode${entry.name.replace(/(?:^|_)(\p{L})/gu, (_, letter) => letter.toUpperCase())}`;
    while (taken.has(exported)) exported += '_';
    taken.add(exported);
    return kernelFunction(shader, entry, exported);
  });
  const code = `export const code = /* wgsl */ \`${shader.code.replace(/[\\`]|\$\{/g, '\\$&')}\`;`;
  const header = `// Made by Kernelpad. It needs WebGPU and nothing else.\n${needs}${layouts.join('')}`.trimEnd();
  return `${[header, ...functions, code, SHARED].join('\n\n')}\n`;
}
