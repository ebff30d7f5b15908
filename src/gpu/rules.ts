/** What WebGPU refuses to dispatch, said plainly, and in the same words on every back end. */
import { BindingError, CompileError } from '../wgsl/errors';
import { type Constants, storageBufferCount } from '../wgsl/reflect';
import { describeValue } from '../wgsl/scalars';
import type { Shader } from '../wgsl/shader';
import { type Triple, workgroupOf } from '../wgsl/workgroup';
import type { Argument } from './backend';
import { Skip } from './errors';
import type { LoadedKernel } from './kernel';
import { featuresOf } from './webgpu/compile';
import type { Demands } from './webgpu/limits';

export const missingFeature = (shader: Shader, features: GPUSupportedFeatures) =>
  featuresOf(shader).find((feature) => !features.has(feature));

export function requireKernel({ shader, name, entry }: LoadedKernel, features: GPUSupportedFeatures, demands: Demands) {
  const missing = missingFeature(shader, features);
  if (missing) throw new Skip(`${shader.file} needs the feature ${missing}, which this device lacks.`);
  for (const feature of featuresOf(shader)) demands.features.add(feature);
  demands.require('maxStorageBuffersPerShaderStage', storageBufferCount(entry), name);
}

export function requireWorkgroup(name: string, [x, y, z]: Triple, bytes: number, demands: Demands): void {
  const subject = `A workgroup of ${name}`;
  demands.require('maxComputeInvocationsPerWorkgroup', x * y * z, subject);
  demands.require('maxComputeWorkgroupSizeX', x, subject);
  demands.require('maxComputeWorkgroupSizeY', y, subject);
  demands.require('maxComputeWorkgroupSizeZ', z, subject);
  demands.require('maxComputeWorkgroupStorageSize', bytes, subject);
}

/** The workgroup of a kernel that fits the device. */
export function fittingWorkgroup({ shader, name, entry }: LoadedKernel, constants: Constants, demands: Demands) {
  const { size, bytes } = workgroupOf(shader.module, name, constants);
  if (!size) {
    const message = `The workgroup size of ${name} needs a value in \`constants\`, or a simpler expression.`;
    throw new CompileError(message, shader.locate(1));
  }
  requireWorkgroup(name, size, bytes, demands);
  for (const { resource, name } of entry.bindings) {
    if (resource.kind === 'buffer' && resource.space === 'uniform')
      demands.require('maxUniformBufferBindingSize', resource.layout.size, name);
  }
  return { size, bytes };
}

/** Refuses a binding that is too large, and one that may be written through another. */
export function requireBindable(kernel: LoadedKernel, args: Argument[], demands: Demands): void {
  const uses: { name: string; owner: object; writable: boolean; start: number; end: number }[] = [];
  for (const [index, { name, resource }] of kernel.entry.bindings.entries()) {
    const arg = args[index];
    if (resource.kind !== 'buffer' || arg.kind !== 'range') continue;
    const { memory, offset: start } = arg.range;
    const size = resource.space === 'uniform' ? resource.layout.size : arg.range.size;
    demands.require('maxStorageBufferBindingSize', size, `Binding ${name}`);
    const use = { name, owner: memory.identity, writable: resource.writable, start, end: start + size };
    const clash = uses.find(
      (other) =>
        other.owner === use.owner &&
        (other.writable && use.writable
          ? other.start < use.end && use.start < other.end
          : other.writable || use.writable),
    );
    if (clash) {
      throw new BindingError(
        `${kernel.name} got the same GPU array for ${clash.name} and ${name}, and may write to it. WebGPU forbids that: use two arrays.`,
      );
    }
    uses.push(use);
  }
}

export function overrideValues({ shader }: LoadedKernel, constants: Constants): Record<string, number> {
  return Object.fromEntries(
    Object.entries(constants).map(([name, value]) => {
      const override = shader.overrides.find((candidate) => candidate.name === name);
      if (!override) {
        const names = shader.overrides.map((candidate) => candidate.name).join(', ') || 'none';
        throw new BindingError(`${shader.file} has no override named ${name}. Its overrides are: ${names}.`);
      }
      const number = typeof value === 'boolean' ? Number(value) : value;
      const fits =
        override.scalar[0] === 'f'
          ? Number.isFinite(number)
          : Number.isInteger(number) && (number >= 0 || override.scalar === 'i32');
      if (!fits) throw new BindingError(`The override ${name} is ${override.scalar}, but got ${describeValue(value)}.`);
      return [override.key, number];
    }),
  );
}
