/** The picture on show, with the camera that looks at it. Its async methods are called one at a time. */
import type { ParamValues } from '../report/params';
import type { CameraMove, Chart, Drawing, Reading, Stage } from '../report/picture';
import { Camera, type Framing, isSolid, steadied } from './camera';
import { chartOf } from './charts';
import type { ChartPicture, DrawnPicture, Picture } from './pictures';
import { outlineOf } from './renderer';
import { sceneOf } from './scenes';
import type { Scene } from './scenes/scene';
import type { Canvas, Sources } from './studio';

export interface Studio<Own extends Sources = Sources> {
  /** For one picture and its charts. */
  sources(): Own;
  canvas(picture: DrawnPicture, scene: Scene, sources: Own): Promise<Canvas>;
  /** Resolves when the experiment's queued work is done. */
  idle(): Promise<void>;
}

const isChart = (picture: Picture): picture is ChartPicture =>
  picture.kind === 'series' || picture.kind === 'histogram';

export class Easel {
  stage: Stage = { width: 640, height: 400, pixelRatio: 1, dark: false };
  /** Whether the last drawing was made at less than full resolution. */
  rough = false;
  private readonly camera = new Camera();
  private current?: { picture: DrawnPicture; scene: Scene; canvas: Canvas; sources: Sources };
  private sources?: Sources;
  private last?: { kind: string; framing: Framing };
  /** Whether the run has shown a final picture, after which live reruns keep its framing. */
  private framed = false;
  /** Of a drawing at full resolution. */
  private costMs = 0;

  constructor(private readonly studio: Studio) {}

  get picks(): boolean {
    return Boolean(this.current?.picture.onPick);
  }

  /** Takes a run's picture down. The camera stays where it is. */
  endRun(): void {
    this.framed = false;
    this.empty();
  }

  private empty(): void {
    this.current = undefined;
    this.sources?.destroy();
    this.sources = undefined;
  }

  async put(pictures: Picture[], final: boolean): Promise<Chart[]> {
    const drawn = pictures.filter((picture): picture is DrawnPicture => !isChart(picture));
    if (drawn.length > 1) {
      throw new Error(`A view has one drawn picture and any charts. This one draws ${drawn.length}.`);
    }
    this.empty();
    const sources = this.studio.sources();
    this.sources = sources;
    if (drawn.length) this.current = await this.frame(drawn[0], sources, final);
    return Promise.all(pictures.filter(isChart).map((chart) => chartOf(sources, chart)));
  }

  /** The camera stays put from one picture to the next of its kind. */
  private async frame(picture: DrawnPicture, sources: Sources, final: boolean) {
    const last = this.last?.kind === picture.kind ? this.last.framing : undefined;
    const scene = await sceneOf(picture, { sources, lastBox: last?.box });
    const canvas = await this.studio.canvas(picture, scene, sources);
    const { framing } = scene;
    if (framing.style !== last?.style) this.camera.home();
    if (scene.snug) {
      const kept = `${last?.box} ${last?.sides}` === `${framing.box} ${framing.sides}` ? last?.outline : undefined;
      const found = (final && !this.framed) || !kept ? await outlineOf(canvas, scene) : undefined;
      framing.outline = found ? steadied(found, kept) : kept;
    }
    this.last = { kind: picture.kind, framing };
    this.framed ||= final;
    return { picture, scene, canvas, sources };
  }

  move(move: CameraMove): void {
    if (this.last) this.camera.move(move, this.last.framing, this.stage);
  }

  /** @param budgetMs Resolution is lowered when a drawing would take longer. */
  async draw(budgetMs = Infinity): Promise<Drawing | undefined> {
    if (!this.current) return undefined;
    const { stage } = this;
    const { picture, scene, canvas, sources } = this.current;
    const shot = this.camera.shoot(scene.framing, stage);
    const { texels, side } = sources.most;
    const longest = side / Math.max(stage.width, stage.height);
    const density = Math.min(stage.pixelRatio, Math.sqrt(texels / (stage.width * stage.height)), longest);
    const share = [1, 0.7].find((share) => this.costMs * share ** 2 <= budgetMs) ?? 0.5;

    const started = performance.now();
    const image = await canvas.render(shot, density * share);
    this.costMs = (performance.now() - started) / share;
    this.rough = share < 1;
    return {
      ...image,
      stage,
      overlay: { bar: scene.coloring?.bar, ...scene.overlay(shot) },
      caption: String(picture.caption ?? ''),
      solid: isSolid(scene.framing),
      pickHint: picture.onPick && String(picture.pickHint ?? 'Click to choose'),
    };
  }

  private async under(x: number, y: number) {
    if (!this.current) return undefined;
    const { scene, canvas } = this.current;
    const shot = this.camera.shoot(scene.framing, this.stage);
    const { area } = shot;
    const outside = x < area.left || y < area.top || x > area.left + area.width || y > area.top + area.height;
    const hit = outside && scene.framing.style === 'plot' ? undefined : await canvas.hitAt(shot, x, y);
    return hit && { scene, shot, hit };
  }

  async read(x: number, y: number): Promise<Reading[]> {
    const found = await this.under(x, y);
    const readings = (await found?.scene.describe(found.hit, found.shot)) ?? [];
    return readings.map(({ label, text }) => ({ label: String(label), text }));
  }

  async pick(x: number, y: number): Promise<ParamValues | undefined> {
    const found = await this.under(x, y);
    return found?.scene.pick(found.hit, found.shot);
  }
}
