/** Pixels with a depth and an index each, and the shapes that can be drawn on them. */
import { mat4, vec3 } from 'wgpu-matrix';
import type { Shot, Triple } from '../camera';
import type { Hit, Pixels } from '../studio';

/** Red, green and blue from 0 to 1, and an opacity that is 1 if left out. */
export type Color = ArrayLike<number>;

export class Framebuffer implements Pixels {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8ClampedArray<ArrayBuffer>;
  readonly #depths: Float32Array;
  /** One more than the index of what is drawn there. */
  readonly #marks: Uint32Array;

  constructor(
    readonly shot: Shot,
    readonly density: number,
  ) {
    [this.width, this.height] = [shot.stage.width, shot.stage.height].map((n) => Math.max(1, Math.round(n * density)));
    this.pixels = new Uint8ClampedArray(4 * this.width * this.height);
    this.#depths = new Float32Array(this.width * this.height).fill(Infinity);
    this.#marks = new Uint32Array(this.width * this.height);
  }

  /** From the data's coordinates to a box within -1 and 1. */
  toModel(place: ArrayLike<number>): Triple {
    return this.shot.scale.map((scale, axis) => ((place[axis] ?? 0) - this.shot.centre[axis]) * scale) as Triple;
  }

  /** Across and down in texels, and the depth. */
  project(place: ArrayLike<number>): Triple {
    const [x, y, z] = vec3.transformMat4(this.toModel(place), this.shot.toClip);
    return [((x + 1) / 2) * this.width, ((1 - y) / 2) * this.height, z];
  }

  /** Lays a colour over what is there, unless that is nearer. */
  put(x: number, y: number, depth: number, color: Color, index: number, opacity = color[3] ?? 1): void {
    const at = y * this.width + x;
    if (depth > this.#depths[at] || !(opacity > 0)) return;
    this.#depths[at] = depth;
    this.#marks[at] = index + 1;
    const { pixels } = this;
    const below = (pixels[4 * at + 3] / 255) * (1 - opacity);
    for (let c = 0; c < 3; c++)
      pixels[4 * at + c] = (255 * color[c] * opacity + pixels[4 * at + c] * below) / (opacity + below);
    pixels[4 * at + 3] = 255 * (opacity + below);
  }

  /** Calls `visit` for each texel that a box touches. */
  within(xs: number[], ys: number[], visit: (x: number, y: number) => void): void {
    const [left, right] = [Math.max(0, Math.floor(Math.min(...xs))), Math.min(this.width, Math.max(...xs))];
    const [top, bottom] = [Math.max(0, Math.floor(Math.min(...ys))), Math.min(this.height, Math.max(...ys))];
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) visit(x, y);
  }

  disc([cx, cy, depth]: Triple, radius: number, color: Color, index: number, opacity: number): void {
    this.within([cx - radius - 1, cx + radius + 1], [cy - radius - 1, cy + radius + 1], (x, y) => {
      const covered = Math.min(1, radius + 0.5 - Math.hypot(x + 0.5 - cx, y + 0.5 - cy));
      this.put(x, y, depth, color, index, covered * opacity);
    });
  }

  /** Blends the corners' colours. A texel gets the index of the corner that it is nearest to. */
  triangle([a, b, c]: Triple[], colors: Color[], indices: number[]): void {
    const area = signedArea(a, b, c[0], c[1]);
    if (!area) return;
    const color = [0, 0, 0];
    this.within([a[0], b[0], c[0]], [a[1], b[1], c[1]], (x, y) => {
      const [u, v] = [signedArea(b, c, x + 0.5, y + 0.5) / area, signedArea(c, a, x + 0.5, y + 0.5) / area];
      const w = 1 - u - v;
      if (u < 0 || v < 0 || w < 0) return;
      for (let i = 0; i < 3; i++) color[i] = u * colors[0][i] + v * colors[1][i] + w * colors[2][i];
      this.put(x, y, u * a[2] + v * b[2] + w * c[2], color, indices[u > v && u > w ? 0 : v > w ? 1 : 2]);
    });
  }

  /** What was drawn at a place on the stage. */
  hitAt(stageX: number, stageY: number): Hit | undefined {
    const [x, y] = [stageX, stageY].map((place) => Math.floor(place * this.density));
    const at = y * this.width + x;
    if (x < 0 || x >= this.width || !this.#marks[at]) return undefined;
    const clip = [(2 * (x + 0.5)) / this.width - 1, 1 - (2 * (y + 0.5)) / this.height, this.#depths[at]];
    const place = [...vec3.transformMat4(clip, mat4.inverse(this.shot.toClip))] as Triple;
    return { index: this.#marks[at] - 1, place };
  }
}

/** Twice the area. It is negative for corners that go anticlockwise on the stage. */
export const signedArea = (a: Triple, b: Triple, x: number, y: number) =>
  (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
