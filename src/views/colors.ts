/** Colour maps for numbers, and a palette for labels. */
import type { ColorBar, Range } from '../report/picture';
import { asRows, type Field, fieldOf, isFloat } from './field';
import type { Colormap, ColorScale, Paletted } from './pictures';
import type { ExtentOptions, Sources } from './studio';

/** Evenly spaced stops. Viridis and magma are matplotlib's, by van der Walt and Smith (CC0). */
const COLORMAPS: Record<Colormap, string> = {
  viridis: '440154 472d7b 3b528b 2c728e 21918c 28ae80 5ec962 addc30 fde725',
  magma: '000004 1d1147 51127c 832681 b73779 e75263 fc8961 fec488 fcfdbf',
  // Magma without its ends, which would hide the shading of a lit surface.
  sunset: '57157e 832681 b73779 e75263 fc8961 fec488 fde2a3',
  diverging: '1d4f9c 4a86c5 8db8de cfe0ee f5f3f0 f7d3bd ec9b7b d15a47 a11d2b',
  grey: '000000 ffffff',
  lava: '4a0d0a 74120b 9e1a0a c62709 e63c08 f85a08 ff7d0e ffa51e ffd04a',
};

const LABEL_COLORS = '3f7fe0 f28e2b 2fb380 e5484d 9a6fe0 e3bd2d 2bb8d6 ec77b5 8fbf3f a9744f 5a5fc7 8696a7'.split(' ');

type Rgb = [number, number, number];

const fromHex = (hex: string) => [0, 2, 4].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255) as Rgb;

export const toCss = (color: ArrayLike<number>) =>
  `rgb(${Array.from(color, (channel) => Math.round(255 * (channel || 0))).join(' ')})`;

/** Past the chosen colours, hues a golden angle apart. */
export function labelColor(label: number): Rgb {
  if (label < LABEL_COLORS.length) return fromHex(LABEL_COLORS[label]);
  const lightness = 0.52 + 0.09 * (label % 3);
  return [0, 1, 2].map((channel) => lightness + 0.3 * Math.cos(label * 2.39996 - channel * 2.0944)) as Rgb;
}

const USUAL_PALETTE = Float32Array.from(Array.from({ length: 1024 }, (_, label) => labelColor(label)).flat());

/** Channels from 0 to 1. */
export function asChannels(field: Field, white = isFloat(field) ? 1 : 255): Field {
  return { ...field, scale: field.scale / white, shift: field.shift / white };
}

export function paletteOf({ palette, white }: Paletted): Field {
  if (!palette) return asRows(fieldOf(USUAL_PALETTE, 'palette'), 3);
  const field = fieldOf(palette, 'palette');
  const rows = asRows(field, field.width === 1 && field.shape[1] === 4 ? 4 : 3);
  return asChannels({ ...rows, width: 3 }, white);
}

/** A range with room in it. */
export function widened(range: Range | undefined): Range {
  const [low, high] = range ?? [0, 1];
  const margin = low === high ? Math.max(0.5, Math.abs(low) * 1e-4) : 0;
  return [low - margin, high + margin];
}

const withUnit = (label: string, unit?: string) => (unit ? `${label} (${unit})` : label);

export interface Coloring {
  bar: ColorBar;
  /** The `ColorScale` of scene.wgsl. */
  uniform: Float32Array<ArrayBuffer>;
}

export const COLOR_SCALE_FLOATS = 4 + 17 * 4;

export function checkColorScale({ range, colormap = 'viridis', log }: ColorScale): void {
  if (!Object.hasOwn(COLORMAPS, colormap)) {
    throw new Error(`There is no colour map "${colormap}". Use one of: ${Object.keys(COLORMAPS).join(', ')}.`);
  }
  if (range && !(range.length === 2 && range.every((end) => Number.isFinite(end) && (!log || end > 0)))) {
    throw new Error(`"range" must be two ${log ? 'positive' : 'finite'} numbers, not [${range}].`);
  }
}

export async function coloringOf(
  sources: Sources,
  values: Field,
  { label = 'Value', unit, range, colormap = 'viridis', log = false }: ColorScale,
  counted: ExtentOptions = {},
): Promise<Coloring> {
  const found = range ?? (await sources.extent(values, { ...(log && { where: values }), ...counted }));
  const [low, high] = widened(found?.map(log ? Math.log2 : Number) as Range | undefined);
  const stops = resampled(COLORMAPS[colormap].split(' ').map(fromHex));
  return {
    bar: {
      label: withUnit(label, unit),
      range: log ? [2 ** low, 2 ** high] : [low, high],
      log,
      colors: stops.map(toCss),
    },
    uniform: Float32Array.of(low, high, Number(log), 0, ...stops.flatMap((stop) => [...stop, 1])),
  };
}

/** What `ramp(fraction(value))` gives in scene.wgsl, and grey for a missing value. */
export function colorAt({ uniform }: Coloring, value: number): number[] {
  if (!Number.isFinite(value)) return [0.55, 0.55, 0.55];
  const [low, high, log] = uniform;
  const along = 16 * Math.max(0, Math.min(1, ((log ? Math.log2(Math.max(value, 1e-37)) : value) - low) / (high - low)));
  const stop = Math.min(15, Math.floor(along));
  const from = 4 + 4 * stop;
  return [from, from + 1, from + 2].map((at) => uniform[at] + (uniform[at + 4] - uniform[at]) * (along - stop));
}

function resampled(stops: Rgb[]): number[][] {
  return Array.from({ length: 17 }, (_, index) => {
    const along = (index / 16) * (stops.length - 1);
    const [from, to] = [stops[Math.floor(along)], stops[Math.ceil(along)]];
    return from.map((channel, at) => channel + (to[at] - channel) * (along % 1));
  });
}
