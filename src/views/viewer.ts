/** Draws an experiment's pictures in the GPU worker, and answers the page's controls. */
import type { ViewControl, ViewEvent } from '../report/picture';
import { Easel, type Studio } from './easel';
import { view } from './index';
import { Pacer } from './pacer';
import type { Picture, Pictures } from './pictures';

/** How long a drawing may take, before resolution is given up, while the camera or an animation moves. */
const BUDGET_MS = { camera: 40, frame: 150 };
/** After this long without movement, a rough drawing is made again in full. */
const SETTLE_MS = 250;
/** How long to wait for a page that does not say that it has painted, such as a hidden one. */
const PATIENCE_MS = 500;

function listOf(pictures: Pictures): Picture[] {
  const list = [pictures].flat().filter((picture) => picture !== undefined);
  if (!list.every((picture) => Object.hasOwn(view, picture?.kind))) {
    throw new Error('A picture is made by a function of "view", such as view.heatmap(values).');
  }
  return list;
}

export class Viewer {
  private readonly easel: Easel;
  private readonly pacer = new Pacer((paused) => this.emit({ type: 'paused', paused }));
  /** All work on the device goes through this queue, so holding it is one more job. */
  private queue: Promise<unknown> = Promise.resolve();
  private held?: { idle: Promise<void>; release(): void; told?: boolean };
  /** The newest job of each kind that has not started. It replaces any older one. */
  private readonly pending = new Map<string, () => Promise<void>>();
  /** Counts calls of `forget`, so that work begun before one sends nothing. */
  private era = 0;
  /** The drawing that the page has yet to paint. */
  private unpainted?: PromiseWithResolvers<void> & { timer: ReturnType<typeof setTimeout> };
  private settling?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly studio: Studio,
    private readonly emit: (event: ViewEvent, transfer?: Transferable[]) => void,
  ) {
    this.easel = new Easel(studio);
    emit({ type: 'ready' });
  }

  /** The final picture of a run. */
  async show(pictures: Pictures): Promise<void> {
    this.pacer.setPaused(false);
    this.pacer.rewind();
    await this.present(listOf(pictures), true, Infinity);
  }

  /** One frame of an animation. `make` is not called for a frame that is skipped. */
  async frame(make: () => Pictures | Promise<Pictures>): Promise<void> {
    const { era } = this;
    const turn = await this.pacer.turn();
    if (era !== this.era || turn === 'skip' || (turn === 'draw' && this.unpainted)) return;
    const pictures = listOf(await make());
    this.pacer.fps = pictures.find(({ fps = 0 }) => fps > 0)?.fps ?? 30;
    // The experiment's own work is not a cost of drawing.
    await this.studio.idle();
    const started = performance.now();
    if (pictures.length) await this.present(pictures, false, turn === 'step' ? Infinity : BUDGET_MS.frame);
    this.pacer.drew(performance.now() - started);
  }

  control(control: ViewControl): void {
    const { easel, pacer } = this;
    switch (control.type) {
      case 'play':
      case 'pause':
        pacer.setPaused(control.type === 'pause');
        break;
      case 'step':
        pacer.step();
        break;
      case 'speed':
        pacer.setSpeed(control.speed);
        break;
      case 'shown':
        this.painted();
        break;
      case 'hover':
        this.latest('hover', async () =>
          this.emit({ type: 'readings', readings: await easel.read(control.x, control.y) }),
        );
        break;
      case 'pick':
        if (easel.picks) this.tellIfHeld();
        this.latest('pick', async () => {
          const params = await easel.pick(control.x, control.y);
          if (params) this.emit({ type: 'picked', params });
        });
        break;
      case 'stage':
        easel.stage = control.stage;
        this.redraw(Infinity);
        break;
      default:
        this.tellIfHeld();
        easel.move(control);
        this.redraw(BUDGET_MS.camera);
    }
  }

  /** Resolves when none of the viewer's work is on the device. None starts until `release`. */
  hold(): Promise<void> {
    if (!this.held) {
      const { promise, resolve } = Promise.withResolvers<void>();
      this.held = { idle: this.enqueue(async () => {}), release: resolve };
      this.enqueue(() => promise);
    }
    return this.held.idle;
  }

  release(): void {
    if (this.held?.told) this.emit({ type: 'waiting', waiting: false });
    this.held?.release();
    this.held = undefined;
  }

  /** The picture's arrays are about to be freed. The page keeps the last pixels. */
  forget(): void {
    this.era++;
    this.pending.clear();
    this.pacer.rewind();
    this.pacer.setPaused(false);
    this.enqueue(async () => this.easel.endRun());
    this.emit({ type: 'detached' });
  }

  private tellIfHeld(): void {
    if (!this.held || this.held.told) return;
    this.held.told = true;
    this.emit({ type: 'waiting', waiting: true });
  }

  private enqueue(job: () => Promise<void>): Promise<void> {
    const { era } = this;
    const done = this.queue.then(job).catch((error) => {
      if (era === this.era) throw error;
    });
    this.queue = done.catch(() => {});
    return done;
  }

  private latest(kind: string, job: () => Promise<void>): void {
    const queued = this.pending.has(kind);
    this.pending.set(kind, job);
    if (queued) return;
    this.enqueue(async () => {
      const newest = this.pending.get(kind);
      this.pending.delete(kind);
      await newest?.();
    }).catch((error) => {
      // A picture that was drawn once fails later only if the experiment has freed its arrays.
      this.emit(kind === 'pick' ? { type: 'failed', message: String(error?.message ?? error) } : { type: 'detached' });
    });
  }

  private present(pictures: Picture[], final: boolean, budgetMs: number): Promise<void> {
    const { era } = this;
    return this.enqueue(async () => {
      const charts = await this.easel.put(pictures, final);
      this.pending.delete('redraw');
      const drawing = await this.easel.draw(budgetMs);
      if (era !== this.era) return;
      this.send(pictures.length ? { type: 'picture', drawing, charts, final } : { type: 'cleared' });
    });
  }

  private async redraw(budgetMs: number): Promise<void> {
    clearTimeout(this.settling);
    await this.unpainted?.promise;
    const { era } = this;
    this.latest('redraw', async () => {
      const drawing = await this.easel.draw(budgetMs);
      if (drawing && era === this.era) this.send({ type: 'redrawn', drawing });
    });
  }

  private send(event: ViewEvent): void {
    const drawing = 'drawing' in event ? event.drawing : undefined;
    this.painted();
    this.unpainted = { ...Promise.withResolvers(), timer: setTimeout(() => this.painted(), PATIENCE_MS) };
    this.emit(event, drawing && [drawing.pixels.buffer]);
    clearTimeout(this.settling);
    if (drawing && this.easel.rough) this.settling = setTimeout(() => this.redraw(Infinity), SETTLE_MS);
  }

  private painted(): void {
    clearTimeout(this.unpainted?.timer);
    this.unpainted?.resolve();
    this.unpainted = undefined;
  }
}
