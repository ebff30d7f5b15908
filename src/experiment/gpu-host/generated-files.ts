import type { LoadedKernel } from '../../gpu/kernel';
import type { RunEvent } from '../../report/request';
import type { Shader } from '../../wgsl/shader';

/** Of one variant. A loop that writes a new kernel at each turn would flood the page. */
const MOST_FILES = 100;

/** Gives a function that sends the text of each kernel that is in none of the user's files, once. */
export function generatedFileSender(files: Record<string, string>, emit: (event: RunEvent) => void) {
  const seen = new Set<Shader>();
  return ({ shader }: LoadedKernel): void => {
    if (seen.has(shader) || seen.size >= MOST_FILES || Object.hasOwn(files, shader.file)) return;
    seen.add(shader);
    emit({ type: 'generated', file: shader.file, text: shader.code });
  };
}
