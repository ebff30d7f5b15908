/** What a page holds after forced collection, asked over the DevTools protocol. */
import { execFileSync } from 'node:child_process';
import type { Browser, CDPSession, Page } from 'playwright-core';

export interface Memory {
  /** Heaps are in bytes, and include array buffers. */
  page: number;
  sandbox: number;
  editorWorkers: number;
  /** The resident size of the GPU process, which holds a software adapter's buffers. */
  gpuProcess: number;
  workers: number;
  nodes: number;
  listeners: number;
  models: number;
}

type Send = (method: string) => Promise<unknown>;

async function heapOf(send: Send): Promise<number> {
  // Finalizers that the first collection runs let go of more.
  for (let i = 0; i < 2; i++) await send('HeapProfiler.collectGarbage');
  const usage = (await send('Runtime.getHeapUsage')) as { usedSize: number; backingStorageSize: number };
  return usage.usedSize + usage.backingStorageSize;
}

/** Playwright has no session for a worker, so its messages go through the browser's. */
async function heapOfTarget(browser: CDPSession, targetId: string): Promise<number> {
  const { sessionId } = await browser.send('Target.attachToTarget', { targetId, flatten: false });
  const send: Send = (method) =>
    new Promise((resolve, reject) => {
      function receive({ message }: { message: string }) {
        const { id, result, error } = JSON.parse(message);
        if (!id) return;
        browser.off('Target.receivedMessageFromTarget', receive);
        if (error) reject(new Error(`${method}: ${error.message}`));
        else resolve(result);
      }
      browser.on('Target.receivedMessageFromTarget', receive);
      browser
        .send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id: 1, method }) })
        .catch(reject);
    });
  const bytes = await heapOf(send);
  await browser.send('Target.detachFromTarget', { sessionId });
  return bytes;
}

/** How many of the objects that survive a collection `accepts`, which runs in the page. */
export async function countObjects(page: Page, accepts: (object: object) => boolean): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await heapOf(session.send.bind(session) as Send);
  const { result } = await session.send('Runtime.evaluate', { expression: 'Object.prototype' });
  const { objects } = await session.send('Runtime.queryObjects', { prototypeObjectId: String(result.objectId) });
  const counted = await session.send('Runtime.callFunctionOn', {
    objectId: objects.objectId,
    functionDeclaration: `function () { return this.filter(${accepts}).length; }`,
  });
  await session.detach();
  return counted.result.value;
}

/** Disposed ones too, if anything still refers to them. */
export const countModels = (page: Page) => countObjects(page, (each) => Object.hasOwn(each, '_associatedResource'));

export async function memoryOf(page: Page): Promise<Memory> {
  const browser = await (page.context().browser() as Browser).newBrowserCDPSession();
  const own = await page.context().newCDPSession(page);
  const heaps = { page: await heapOf(own.send.bind(own) as Send), sandbox: 0, editorWorkers: 0 };
  const { nodes, jsEventListeners: listeners } = await own.send('Memory.getDOMCounters');

  const { browserContextId } = (await own.send('Target.getTargetInfo')).targetInfo;
  const targets = (await browser.send('Target.getTargets')).targetInfos.filter(
    (target) => target.browserContextId === browserContextId && ['worker', 'iframe'].includes(target.type),
  );
  for (const { url, targetId } of targets) {
    heaps[url.startsWith('http') ? 'editorWorkers' : 'sandbox'] += await heapOfTarget(browser, targetId);
  }

  const gpu = (await browser.send('SystemInfo.getProcessInfo')).processInfo.find(({ type }) => type === 'GPU');
  const gpuProcess = 1024 * Number(execFileSync('ps', ['-o', 'rss=', '-p', String(gpu?.id)]));
  const models = await countModels(page);
  await Promise.all([own.detach(), browser.detach()]);
  const workers = targets.filter(({ type }) => type === 'worker').length;
  return { ...heaps, gpuProcess, workers, nodes, listeners, models };
}
