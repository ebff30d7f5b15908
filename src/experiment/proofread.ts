/**
 * Mistakes for the editor, from the compilers that only the sandbox may run: both evaluate JavaScript that they have
 * made from the user's text. None of the user's own code is executed.
 */
import { DEFAULT_SUBGROUP_SIZE } from '../report/request';
import { CompileError } from '../wgsl/errors';
import { shaderFromSource } from '../wgsl/shader';
import { loadGpuCompiler } from './gpu-compiler';

async function mistakesIn(file: string, text: string): Promise<CompileError[]> {
  if (file.endsWith('.ts')) return (await loadGpuCompiler()).typeMistakes(file, text);
  try {
    (await import('../simulator/backend/validate')).validate(shaderFromSource(file, text), DEFAULT_SUBGROUP_SIZE);
    return [];
  } catch (error) {
    if (error instanceof CompileError) return [error];
    throw error;
  }
}

/** WGSL must have its imports linked in. */
export async function proofread(file: string, text: string): Promise<{ message: string; line: number }[]> {
  return (await mistakesIn(file, text)).map(({ message, line = 1 }) => ({ message, line }));
}
