/** `kernelpad/use-gpu`: what the Vite plugin makes `'use gpu'` functions call. */
import * as runtime from '../toolkit/typescript/runtime';

/** Such a function is known by its text, so a minifier must not inline this into it. */
export const useGpu = runtime.useGpu.bind(undefined);
