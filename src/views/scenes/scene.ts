/** What each kind of picture gives the renderer. */
import type { ParamValues } from '../../report/params';
import type { Overlay, Range, Reading } from '../../report/picture';
import { formatReading } from '../../report/ticks';
import type { Framing, Shot } from '../camera';
import { COLOR_SCALE_FLOATS, type Coloring } from '../colors';
import type { Field } from '../field';
import type { Graphics } from '../graphics';
import { bind, type Group, type Program } from '../programs';
import sceneCode from '../shaders/scene.wgsl?raw';
import { FIELDS, fieldsCode, type GpuSources } from '../sources';
import type { Hit, Sources } from '../studio';

type Draw = (pass: GPURenderPassEncoder) => void;

export type BoundScene = Scene & { fields: GPUBindGroup; draw: Draw };

export interface Scene {
  framing: Framing;
  program: Program;
  /** Entry points, where they are not `vertex` and `color`. */
  entries?: { color?: string; pickVertex?: string };
  primitive?: GPUPrimitiveState;
  /** Whether hollows are darkened afterwards. */
  occluded?: boolean;
  /** The camera closes in on what is drawn, which seldom fills the box; with `ball`, only as far as the ball in the box. */
  snug?: 'drawn' | 'ball';
  /** What the shader reads, by slot. */
  slots: (Field | undefined)[];
  coloring?: Coloring;
  /** The shader's `Style`. */
  style: number[];
  /** Only where the GPU draws. `fields` holds the slots. */
  drawer(sources: GpuSources, fields: GPUBindGroup): Promise<Draw>;
  overlay(shot: Shot): Overlay;
  describe(hit: Hit, shot: Shot): Promise<Reading[]>;
  pick(hit: Hit, shot: Shot): ParamValues | undefined;
}

export interface SceneContext {
  sources: Sources;
  /** The box of the last picture of this kind. */
  lastBox?: Range[];
}

const UNIFORMS: Group = ['uniform', 'uniform', 'uniform'];
export const CAMERA_FLOATS = 48;

export const sceneProgram = (name: string, code: string[], groups: Group[] = []): Program => ({
  name,
  code: [fieldsCode, sceneCode, ...code],
  groups: [FIELDS, UNIFORMS, ...groups],
});

/** The group that scene.wgsl reads. */
export function bindUniforms(
  graphics: Graphics,
  { coloring, style }: Pick<Scene, 'coloring' | 'style'>,
  camera = new Float32Array(CAMERA_FLOATS),
): GPUBindGroup {
  const padded = new Float32Array(16);
  padded.set(style);
  return bind(graphics, UNIFORMS, [
    graphics.uniform('camera', camera),
    graphics.uniform('colors', coloring?.uniform ?? new Float32Array(COLOR_SCALE_FLOATS)),
    graphics.uniform('style', padded),
  ]);
}

/** Reads one row of a field for the tooltip. */
export async function readingOf(
  sources: Sources,
  field: Field | undefined,
  index: number,
  label: string,
  unit?: string,
): Promise<Reading[]> {
  if (!field) return [];
  const values = await sources.read(field, index, 1);
  const text = Array.from(values, (value) => formatReading(value)).join(', ');
  return [{ label, text: unit && values.every(Number.isFinite) ? `${text} ${unit}` : text }];
}

export const cellOf = (index: number, columns: number) => ({
  row: Math.floor(index / columns),
  column: index % columns,
});

export function cellReading(index: number, columns: number): Reading {
  const { row, column } = cellOf(index, columns);
  return { label: 'Row, column', text: `${row}, ${column}` };
}
