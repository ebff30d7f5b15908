/** What the sandbox loads, as one script, for an experiment that uses the directive. */
export { useGpu } from './runtime';
export { transformGpuFunctions } from './transform';
export { typeMistakes } from './type-mistakes';
