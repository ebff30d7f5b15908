import { CompileError, type Place } from '../../wgsl/errors';
import { explained } from '../../wgsl/language/explain';
import { parse } from '../../wgsl/parse';
import { mayPrint } from '../../wgsl/print/calls';
import { plainCode } from '../../wgsl/print/plain';
import type { Shader } from '../../wgsl/shader';
import { RecentCache } from '../recent-cache';

const FEATURE_OF_EXTENSION: Record<string, string> = { f16: 'shader-f16' };
const KNOWN_FEATURES = /^(shader-f16|subgroups|subgroup-size-control)$/;

/** The optional features that a shader enables. A name that is no feature is left for the compiler to reject. */
export const featuresOf = (shader: Shader) =>
  shader.extensions
    .map((name) => FEATURE_OF_EXTENSION[name] ?? name.replaceAll('_', '-'))
    .filter((name) => KNOWN_FEATURES.test(name));

const plainTexts = new RecentCache<string>();

/** With `printf` and `assert` switched off. Remembered, as a script makes its modules inside each timed repeat. */
export const plainText = (code: string) => (mayPrint(code) ? plainTexts.get(code, () => plainCode(parse(code))) : code);

/** Compiles without raising an error on the device. */
export function compileQuietly(device: GPUDevice, descriptor: GPUShaderModuleDescriptor): GPUShaderModule {
  device.pushErrorScope('validation');
  const module = device.createShaderModule(descriptor);
  device.popErrorScope().catch(() => {});
  return module;
}

export async function firstError(
  module: GPUShaderModule,
  locate: (line: number, column?: number) => Place | undefined,
  code = '',
) {
  const { messages } = await module.getCompilationInfo();
  const error = messages.find((message) => message.type === 'error');
  if (!error) return undefined;
  const notes = messages.slice(messages.indexOf(error) + 1).filter((message) => message.type === 'info');
  const details = notes
    .map(({ lineNum, message }) => `\nLine ${locate(lineNum)?.line ?? lineNum}: ${message}`)
    .join('');
  return new CompileError(
    explained(error.message, code.split('\n')[error.lineNum - 1], details),
    locate(error.lineNum, error.linePos),
  );
}
