/** WGSL on the CPU: `compile` turns an entry point into JavaScript, whose `run` simulates one dispatch. */
export { compile } from './engine/program';
export { UnsupportedError } from './errors';
export type * from './interface';
