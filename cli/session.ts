/** A headless browser with the sandbox in it, for any number of runs. */
import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import type { Browser, CDPSession, Page } from 'playwright-core';
import { emptyReport, type Problem, type Report } from '../src/report/report';
import type { AttachedFile, Description, Progress, RunEvent, RunRequest } from '../src/report/request';
import type { Inspected, ToolArgs, ToolName, ToolResult } from '../src/sandbox/client';
import { activityOf, endingProblem } from '../src/sandbox/ending';
import type {} from '../src/sandbox/headless';
import { drawsWithLavapipe, HARDWARE, type Launch, launchChromium, SOFTWARE } from './chromium';
import { connectChromium, RELAYED_URL, relay } from './remote';
import { serve } from './server';

/** A driver that never answers counts as none. */
const LONGEST_ADAPTER_WAIT_MS = 30_000;

export interface SessionRun extends RunRequest {
  data?: AttachedFile[];
  /** The longest that one step may take without reporting progress. */
  timeoutMs?: number;
  onEvent?(event: RunEvent): void;
  /** Sends no events, which saves a short run a third of its time. A crash then has no line, and `timeoutMs` is for all of it. */
  silent?: boolean;
}

export class Session {
  readonly #routes = new Map<string, (request: IncomingMessage, response: ServerResponse) => void>();
  #server!: Awaited<ReturnType<typeof serve>>;
  #browser!: Browser;
  #listener?: (event: RunEvent) => void;
  #attached?: AttachedFile[];
  #address?: string;
  #protocol?: Promise<CDPSession>;
  page!: Page;
  hasAdapter = false;

  /**
   * Takes the first way to start the browser that gives an adapter: by default the machine's GPU, then SwiftShader.
   * With an `address`, the browser is that Playwright server's.
   */
  static async open(launches: Launch[] = [HARDWARE, SOFTWARE], address?: string): Promise<Session> {
    const session = new Session();
    session.#address = address;
    session.#server = await serve(0, session.#routes);
    try {
      for (const launch of launches) {
        await session.#browser?.close();
        session.hasAdapter = await session.#launch(launch);
        if (session.hasAdapter) break;
      }
      return session;
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  get url(): string {
    return this.#server.url;
  }

  run({ data = [], timeoutMs, onEvent, silent, ...request }: SessionRun): Promise<Report> {
    const call = async () => {
      await this.#attach(data);
      return this.page.evaluate((args) => window.kernelpad.run(...args), [request, !silent] as const);
    };
    return this.#watch(call, (problem) => emptyReport([problem]), { timeoutMs, onEvent });
  }

  /** Undefined for an experiment that does not load. */
  describe({ data: _, timeoutMs, onEvent, ...request }: SessionRun): Promise<Description | undefined> {
    const call = () => this.page.evaluate((request) => window.kernelpad.describe(request), request);
    return this.#watch(call, () => undefined, { timeoutMs });
  }

  /** Looks into the last run. */
  inspect<Name extends ToolName>(tool: Name, ...args: ToolArgs<Name>): Promise<Inspected<ToolResult<Name>>> {
    const call = [tool, ...args] as unknown[];
    return this.page.evaluate((call) => Reflect.apply(window.kernelpad.inspect, undefined, call), call);
  }

  /** Ends the run in progress, and forgets what is kept from earlier ones. */
  reset(): Promise<void> {
    return this.page.evaluate(() => window.kernelpad.reset());
  }

  /** Asks the browser itself, which answers however busy or broken its page is. */
  async ping(): Promise<void> {
    this.#protocol ??= this.#browser.newBrowserCDPSession();
    await (await this.#protocol).send('Browser.getVersion');
  }

  /** The same list is sent only once, so that the input made from it is kept. */
  async #attach(data: AttachedFile[]): Promise<void> {
    if (data === this.#attached) return;
    const addresses = data.map(({ bytes, ...file }) => ({
      ...file,
      url: this.#route((_, response) => response.end(bytes)),
    }));
    await this.page.evaluate((addresses) => window.kernelpad.attach(addresses), addresses);
    this.#attached = data;
  }

  /** Gives `failed` a call that stalls, or that takes the page down. */
  async #watch<Result>(
    call: () => Promise<Result>,
    failed: (problem: Problem) => Result,
    { timeoutMs = 0, onEvent }: Pick<SessionRun, 'timeoutMs' | 'onEvent'>,
  ): Promise<Result> {
    let progress: Progress | undefined;
    let timer: NodeJS.Timeout | undefined;
    const stalled = new Promise<'stalled'>((resolve) => {
      if (timeoutMs) timer = setTimeout(resolve, timeoutMs, 'stalled');
    });
    this.#listener = (event) => {
      if (event.type === 'progress') {
        progress = event.progress;
        timer?.refresh();
      }
      onEvent?.(event);
    };
    try {
      const result = await Promise.race([call(), stalled]);
      if (result !== 'stalled') return result;
      await this.reset();
      const message =
        `No progress for ${timeoutMs / 1000} s while ${activityOf(progress ?? { stage: 'loading' })}. Look for a loop that never ends. ` +
        'If the work is just long, call progress() in it, or raise --timeout.';
      return failed({
        kind: 'endless-loop',
        message,
        file: progress?.file,
        line: progress?.line,
        variant: progress?.variant,
      });
    } catch (error) {
      if (!/crash/i.test(String(error))) throw error;
      await this.#openPage();
      return failed(endingProblem('crashed', progress));
    } finally {
      clearTimeout(timer);
      this.#routes.clear();
    }
  }

  /** One of the last report's `files`. */
  async exportFile(name: string): Promise<Uint8Array> {
    let bytes = new Uint8Array();
    const url = this.#route(async (request, response) => {
      bytes = await buffer(request);
      response.end();
    });
    await this.page.evaluate(([name, url]) => window.kernelpad.exportFile(name, url), [name, url]);
    return bytes;
  }

  async close(): Promise<void> {
    this.#server.close();
    await this.#browser?.close();
  }

  #route(handler: (request: IncomingMessage, response: ServerResponse) => void): string {
    const path = `/${randomUUID()}`;
    this.#routes.set(path, handler);
    return path;
  }

  /** Says whether the browser has an adapter. */
  async #launch(launch: Launch): Promise<boolean> {
    this.#browser = await (this.#address ? connectChromium(this.#address, launch) : launchChromium(launch));
    await this.#openPage();
    if (await drawsWithLavapipe(this.#browser)) return false;
    const hasAdapter = this.page.evaluate(async () =>
      Boolean(await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' })),
    );
    return Promise.race([hasAdapter, delay(LONGEST_ADAPTER_WAIT_MS, false, { ref: false })]);
  }

  async #openPage(): Promise<void> {
    this.#attached = undefined;
    this.page = await this.#browser.newPage();
    await this.page.exposeFunction('kernelpadEvent', (event: RunEvent) => this.#listener?.(event));
    if (this.#address) await relay(this.page, this.url, (path) => this.#routes.has(path));
    await this.page.goto(`${this.#address ? RELAYED_URL : this.url}headless.html`);
  }
}
