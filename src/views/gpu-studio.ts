import type { Studio } from './easel';
import { Graphics } from './graphics';
import { hitAt, render } from './renderer';
import { GpuSources } from './sources';

export function gpuStudio(device: GPUDevice): Studio<GpuSources> {
  const graphics = new Graphics(device);
  return {
    sources: () => new GpuSources(graphics),
    idle: () => graphics.call(() => device.queue.onSubmittedWorkDone()),
    async canvas(_, scene, sources) {
      const fields = await graphics.call(() => sources.bind(scene.slots));
      const bound = { ...scene, fields, draw: await scene.drawer(sources, fields) };
      return {
        render: (shot, density) => render(graphics, bound, shot, density),
        hitAt: (shot, x, y) => hitAt(graphics, bound, shot, x, y),
      };
    },
  };
}
