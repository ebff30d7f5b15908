/** The public part of the views: functions that describe pictures. The viewer draws them. */
import { usage } from '../gpu/errors';
import {
  heatmapParts,
  heightFieldParts,
  histogramParts,
  imageParts,
  meshParts,
  pointsParts,
  seriesParts,
} from './parts';
import type {
  HeatmapOptions,
  HeightFieldOptions,
  HistogramOptions,
  ImageOptions,
  MeshOptions,
  Picture,
  PointsOptions,
  SeriesOptions,
  Values,
} from './pictures';

export type { Picture, Pictures, Strided, Values } from './pictures';

/** Throws from the caller's own line, so that the problem has a place. */
function checked<Kind extends Picture>(picture: NoInfer<Kind>, partsOf: (picture: Kind) => unknown): Picture {
  try {
    partsOf(picture);
    return picture;
  } catch (error) {
    throw usage(`view.${picture.kind}: ${(error as Error).message}`);
  }
}

export const view = {
  /** Grey, RGB or RGBA pixels, or labels with a `palette`. */
  image: (pixels: Values, options?: ImageOptions): Picture =>
    checked({ ...options, kind: 'image', pixels }, imageParts),
  /** A table of numbers, as colours. */
  heatmap: (values: Values, options?: HeatmapOptions): Picture =>
    checked({ ...options, kind: 'heatmap', values }, heatmapParts),
  /** Two or three columns of an (n, d) array. */
  points: (positions: Values, options?: PointsOptions): Picture =>
    checked({ ...options, kind: 'points', positions }, pointsParts),
  /** Lit triangles. */
  mesh: (options: MeshOptions): Picture => checked({ ...options, kind: 'mesh' }, meshParts),
  /** Terrain, with row 0 to the north, and what lies on it. */
  heightField: (heights: Values, options?: HeightFieldOptions): Picture =>
    checked({ ...options, kind: 'heightField', heights }, heightFieldParts),
  /** A line chart, with a line for each name. */
  series: (series: Record<string, Values>, options?: SeriesOptions): Picture =>
    checked({ ...options, kind: 'series', series }, seriesParts),
  /** A bar chart of how often values occur. */
  histogram: (values: Values, options?: HistogramOptions): Picture =>
    checked({ ...options, kind: 'histogram', values }, histogramParts),
};
