/** What the module loader needs for functions marked `'use gpu'`. */
export { mentionsDirective } from '../toolkit/typescript/handle';

export const loadGpuCompiler = () => import('../toolkit/typescript/compiler-entry');
