/** Draws without WebGPU: the same scenes, cameras and readings, more plainly lit. */
import type { Studio } from '../easel';
import type { DrawnPicture } from '../pictures';
import type { Scene } from '../scenes/scene';
import { type Painter, pointsPainter, rasterPainter } from './flat';
import { Framebuffer } from './framebuffer';
import { meshPainter, terrainPainter } from './solid';
import { CpuSources } from './sources';

function painterOf(picture: DrawnPicture, scene: Scene, sources: CpuSources): Promise<Painter> {
  if (picture.kind === 'mesh') return meshPainter(picture, scene, sources);
  if (picture.kind === 'heightField') return terrainPainter(scene, sources);
  return picture.kind === 'points' ? pointsPainter(scene, sources) : rasterPainter(scene, sources);
}

export const cpuStudio: Studio<CpuSources> = {
  sources: () => new CpuSources(),
  idle: async () => {},
  async canvas(picture, scene, sources) {
    const paint = await painterOf(picture, scene, sources);
    let last: Framebuffer | undefined;
    return {
      async render(shot, density) {
        last = new Framebuffer(shot, density);
        paint(last);
        return { pixels: last.pixels, width: last.width, height: last.height };
      },
      // The last drawing is the one that the pointer is over.
      hitAt: async (_, x, y) => last?.hitAt(x, y),
    };
  },
};
