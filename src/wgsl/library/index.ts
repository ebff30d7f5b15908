/** The WGSL that every experiment can import. `kernelpad::random` is the file `kernelpad/random.wgsl`. */
import random from './random.wgsl?raw';

export const LIBRARY_BUNDLE = { name: 'kernelpad', edition: 'unstable_2025_1', modules: { 'random.wgsl': random } };

export const LIBRARY_FILES: Record<string, string> = Object.fromEntries(
  Object.entries(LIBRARY_BUNDLE.modules).map(([name, text]) => [`${LIBRARY_BUNDLE.name}/${name}`, text]),
);
