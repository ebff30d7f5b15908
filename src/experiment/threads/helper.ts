/** One of the judge's threads. It loads the experiment for itself, and runs its share of each loop. */
import type { LogLine } from '../../report/request';
import { failureOf } from '../problems';
import type { Source, WorkerServices } from '../source';
import { WgslModules } from '../wgsl-modules';
import type { Answer, Letter } from './letters';
import { frozen } from './memory';
import { Signals } from './signals';
import type { LoopBody } from './threads';

type CaptureConsole = (send: (line: LogLine) => void) => { on: boolean; restart(): void };

export function serveAsHelper(port: MessagePort, load: WorkerServices['load'], captureConsole: CaptureConsole): void {
  const answer = (message: Answer) => port.postMessage(message);
  const userConsole = captureConsole((line) => answer({ line }));
  // The first letter is a `load`, which sets these.
  let source: Source;
  let signals: Signals;
  let helper: number;
  let items: unknown[] = [];

  function runLoops(lettersRead: number): void {
    for (let loop = signals.accept(helper, lettersRead); loop; loop = signals.accept(helper, lettersRead)) {
      const body = items[loop.body] as LoopBody<unknown>;
      const data = items[loop.data];
      try {
        signals.work(loop, helper, (start, end, thread) => body(data, start, end, thread));
      } catch (error) {
        signals.fail(failureOf(error).problem);
      }
      signals.finish(helper);
    }
  }

  async function read(letter: Letter): Promise<void> {
    userConsole.on = letter.type === 'add' && letter.logging;
    if (letter.type === 'add') {
      items[letter.number] = typeof letter.item === 'string' ? source.exported.get(letter.item) : frozen(letter.item);
      return runLoops(letter.letters);
    }
    items = [];
    userConsole.restart();
    if (letter.type === 'load') {
      [signals, helper] = [new Signals(letter.buffer), letter.helper];
      source = load(letter.files, new WgslModules(letter.files));
      await source.evaluate();
    }
    answer({});
  }

  port.onmessage = ({ data }) => read(data).catch((error) => answer({ problem: failureOf(error).problem }));
}
