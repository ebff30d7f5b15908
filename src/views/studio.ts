/** What draws the pictures: the GPU or, where there is none, the CPU. */
import type { Drawing, Range } from '../report/picture';
import type { Shot, Triple } from './camera';
import type { Field } from './field';

/** How much is drawn: texels of a drawing, points of a plot, and patches along a side of a height field. */
export const MOST = {
  software: { texels: 1e6, points: 2 ** 16, patches: 160 },
  weak: { texels: 2e6, points: 2 ** 21, patches: 640 },
  strong: { texels: 3e6, points: 2 ** 24, patches: 1024 },
};

/** `side` is the longest that a texture can have. */
export type Most = (typeof MOST)['strong'] & { side: number };

export interface ExtentOptions {
  /** Only rows where this is above zero count. */
  where?: Field;
  /** Only the rows listed here count. */
  indices?: Field;
  /** Its first value says how many rows, or indices, are in use. */
  count?: Field;
}

/** The numbers of one picture, wherever they are. */
export interface Sources {
  readonly most: Most;
  /** `rows` rows from `first` on, one after another. */
  read(field: Field, first?: number, rows?: number): Promise<Float64Array>;
  /** The least and the greatest finite value of the first column, if it has any. */
  extent(field: Field, options?: ExtentOptions): Promise<Range | undefined>;
  destroy(): void;
}

/** What lies under the pointer. */
export interface Hit {
  index: number;
  place: Triple;
}

export type Pixels = Pick<Drawing, 'pixels' | 'width' | 'height'>;

/** A scene that is ready to be drawn from any side. */
export interface Canvas {
  /** @param density Texels to a CSS pixel. */
  render(shot: Shot, density: number): Promise<Pixels>;
  hitAt(shot: Shot, x: number, y: number): Promise<Hit | undefined>;
}
