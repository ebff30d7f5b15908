import { type Context, type ParamsOf, param } from 'kernelpad';
import { VOLUMES } from './fields';

export const params = {
  iso: param.float(0.5, { role: 'live', label: 'Isovalue', help: 'Voxels above it are inside the surface.' }),
  field: param.choice('gyroid', VOLUMES, {
    label: 'Field',
    replacedBy: 'volume',
    help: 'Used when no file is attached. Edit them in fields.ts.',
  }),
  size: param.int(160, {
    min: 2,
    max: 512,
    label: 'Size',
    unit: 'voxels',
    replacedBy: 'volume',
    help: 'Of each side of the field.',
  }),
  rawSize: param.text('', { label: 'Raw size', help: 'For a raw file whose name does not say, such as 256x256x113.' }),
  rawType: param.text('', {
    label: 'Raw type',
    help: 'For a raw file whose name does not say, such as uint8, int16 or float32.',
  }),
  threads: param.threads(),
};

export type RunContext = Context<ParamsOf<typeof params>>;
