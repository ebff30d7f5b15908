import type { Builtin } from './builtin';
import { GEOMETRY } from './geometry';
import { NUMERIC } from './numeric';
import { PACKING } from './packing';
import { SHARED_MEMORY } from './shared-memory';
import { SUBGROUPS } from './subgroups';
import { TEXTURES } from './textures';

export const BUILTINS = new Map<string, Builtin>(
  [NUMERIC, GEOMETRY, PACKING, SHARED_MEMORY, SUBGROUPS, TEXTURES].flatMap(Object.entries),
);

export const isUnsupportedBuiltin = (name: string) =>
  /^(textureSample|textureGather|textureNumSamples|subgroupMatrix|buffer(View|ArrayView|Length)$)/.test(name);
