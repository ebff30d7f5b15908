/** The variant whose pictures the viewer draws. Its arrays outlive the run, so that the picture can still be turned. */
import { Skip } from '../../gpu/errors';
import type { ViewEvent } from '../../report/picture';
import type { Pictures } from '../../views';
import type { Studio } from '../../views/easel';
import { Viewer } from '../../views/viewer';
import { failureOf } from '../problems';
import type { Contestant } from './contestant';

export class Showing {
  readonly viewer: Viewer;
  current?: { name: string; contestant: Contestant };
  #hasPicture = false;
  #interrupted = false;
  #failed = false;
  #lastFrame?: () => Pictures | Promise<Pictures>;

  constructor(
    studio: Studio,
    private readonly emit: (event: ViewEvent, transfer?: Transferable[]) => void,
  ) {
    this.viewer = new Viewer(studio, emit);
  }

  adopt(name: string, contestant: Contestant): void {
    this.clear();
    this.current = { name, contestant };
  }

  /** A run is about to start. Only the shown variant's frames are drawn. */
  begin(contestant: Contestant): void {
    if (contestant !== this.current?.contestant) return;
    let frames = 0;
    this.#interrupted = this.#failed = false;
    this.#lastFrame = undefined;
    contestant.surroundings.draw = async (make) => {
      // The first frame is always drawn, or a steady drag would never show one.
      if (frames++ && this.#interrupted) throw new Skip('Interrupted by newer settings.');
      this.#lastFrame = make;
      await this.#draw(() => this.viewer.frame(make));
    };
  }

  /** A run has ended. Without a `view`, its last frame is shown, which may have been skipped. */
  async end(contestant: Contestant, output: unknown, view?: () => Pictures | Promise<Pictures>): Promise<void> {
    contestant.surroundings.draw = undefined;
    const make = view ?? this.#lastFrame;
    if (contestant !== this.current?.contestant || !make) return;
    await this.#draw(async () => {
      const pictures = await make();
      contestant.backend.flush();
      await this.viewer.show(pictures);
      contestant.sweep([output, pictures]);
    });
  }

  /** A mistake in a picture says nothing about the result. A fault on the device comes up again at the next wait. */
  async #draw(draw: () => Promise<void>): Promise<void> {
    if (this.#failed) return;
    try {
      await draw();
    } catch (error) {
      const { message, file, line } = failureOf(error).problem;
      this.#failed = true;
      this.viewer.forget();
      this.emit({ type: 'picture', charts: [], final: true });
      this.emit({ type: 'failed', message: file ? `${file}:${line}: ${message}` : message });
    }
    this.#hasPicture = true;
  }

  /** Takes the last run's picture off the page, if this run had none. */
  async settle(): Promise<void> {
    if (!this.#hasPicture) await this.viewer.show(undefined);
  }

  interrupt(): void {
    this.#interrupted = true;
    this.viewer.control({ type: 'play' });
  }

  clear(): void {
    this.viewer.forget();
    this.current?.contestant.dispose();
    this.current = undefined;
    this.#lastFrame = undefined;
    this.#hasPicture = false;
  }
}
