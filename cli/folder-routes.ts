/** The requests by which the page follows a folder. Only the page at the printed address can make them. */
import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer, json } from 'node:stream/consumers';
import * as z from 'zod/mini';
import { ServedFolder } from './served-folder';
import type { Route } from './server';

const POLL_MS = 60;

const change = z.object({ name: z.string(), from: z.optional(z.string()), to: z.optional(z.string()) });
const listed = z.array(z.object({ slot: z.optional(z.string()), name: z.string(), path: z.string() }));

/** Another site can point its own name at 127.0.0.1, or send requests there. */
function isFromOwnPage({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) && (origin === undefined || origin === `http://${host}`);
}

/**
 * Polls, as file events miss saves by rename and mounted drives. A change is told once it has held for a moment, so
 * that a save in several steps is seen whole.
 */
function tellChanges(folder: ServedFolder, response: ServerResponse): void {
  const tell = () => response.write('data: changed\n\n');
  let last = folder.stamp();
  let told = last;
  const timer = setInterval(() => {
    const now = folder.stamp();
    if (now === last && now !== told) {
      told = now;
      tell();
    }
    last = now;
  }, POLL_MS);
  response.on('close', () => clearInterval(timer));
  response.setHeader('Content-Type', 'text/event-stream');
  tell();
}

export async function folderRoutes(path: string) {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`${path} is neither a command nor a folder. See kernelpad --help.`);
  }
  const folder = new ServedFolder(path);
  const { files } = (await folder.snapshot()).outline;
  if (!('main.ts' in files) && Object.keys(files).filter((name) => name.endsWith('.wgsl')).length !== 1) {
    throw new Error(`${path} holds no experiment: that needs a main.ts, or a single .wgsl file.`);
  }

  const key = randomUUID();
  const answers: Record<string, (request: IncomingMessage, response: ServerResponse) => unknown> = {
    events: (_, response) => tellChanges(folder, response),
    snapshot: async (_, response) => response.end(JSON.stringify(await folder.snapshot())),
    data: async (request, response) => response.end(folder.readData(z.string().parse(await json(request)))),
    'keep-data': async (request, response) =>
      response.end(folder.keepData(decodeURIComponent(String(request.headers['file-name'])), await buffer(request))),
    'list-data': async (request, response) => {
      folder.listData(listed.parse(await json(request)));
      response.end();
    },
    change: async (request, response) => response.end(String(folder.change(change.parse(await json(request))))),
  };
  const routes = Object.entries(answers).map(([name, answer]): [string, Route] => [
    `/folder/${key}/${name}`,
    async (request, response) => {
      response.setHeader('Cache-Control', 'no-store');
      response.setHeader('Content-Type', 'application/octet-stream');
      if (!isFromOwnPage(request)) return void response.writeHead(403).end('Only the printed address may ask.');
      try {
        await answer(request, response);
      } catch (error) {
        response.writeHead(422).end((error as Error).message);
      }
    },
  ]);
  return { routes: new Map(routes), fragment: `#folder=${key}`, root: folder.root };
}
