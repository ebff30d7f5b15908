/**
 * Keeps one whole release for use without a network. A newer one waits beside it until no page runs this one.
 * It also sends the isolation headers that plain hosts do not, which give CPU variants their threads.
 */
import { crcOfText } from '../../src/project/bytes';

declare const self: ServiceWorkerGlobalScope & { __WB_MANIFEST: { url: string; revision: string | null }[] };

const FILES = self.__WB_MANIFEST;
const { scope } = self.registration;
const PAGE = `${scope}index.html`;
const FAMILY = `kernelpad ${scope} `;
const CACHE = FAMILY + crcOfText(JSON.stringify(FILES));
const ADDRESSES = new Set(FILES.map(({ url }) => new URL(url, scope).href));

function fileAt(address: string): string {
  const { origin, pathname } = new URL(address);
  return origin + pathname === scope ? PAGE : origin + pathname;
}

async function store(): Promise<void> {
  const cache = await caches.open(CACHE);
  const stored = FILES.map(async ({ url, revision }) => {
    // A file without a revision has its content's hash in its name, so any copy of it is good.
    const response = revision
      ? await fetch(url, { cache: 'no-cache' })
      : ((await caches.match(url)) ?? (await fetch(url)));
    if (!response.ok) throw new Error(`${url} gave HTTP ${response.status}.`);
    await cache.put(url, response);
  });
  await Promise.all(stored);
}

async function takeOver(): Promise<void> {
  const names = await caches.keys();
  const older = names.slice(0, names.indexOf(CACHE)).filter((name) => name.startsWith(FAMILY));
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(file: string): Promise<Response> {
  const response = (await caches.match(file, { cacheName: CACHE, ignoreVary: true })) ?? (await fetch(file));
  const headers = new Headers(response.headers);
  headers.set('Cross-Origin-Opener-Policy', 'same-origin');
  headers.set('Cross-Origin-Embedder-Policy', 'require-corp');
  return new Response(response.body, { status: response.status, headers });
}

/** The page that asks will reload. Any other would be left running the old release on the new one's files. */
async function updateIfAlone(): Promise<boolean> {
  const windows = await self.clients.matchAll({ includeUncontrolled: true });
  const isAlone = windows.filter(({ url }) => fileAt(url) === PAGE).length <= 1;
  if (isAlone) void self.skipWaiting();
  return isAlone;
}

self.addEventListener('install', (event) => event.waitUntil(store()));
self.addEventListener('activate', (event) => event.waitUntil(takeOver()));
self.addEventListener('message', (event) =>
  event.waitUntil(updateIfAlone().then((accepted) => event.ports[0].postMessage(accepted))),
);
self.addEventListener('fetch', (event) => {
  const file = fileAt(event.request.url);
  if (event.request.method === 'GET' && ADDRESSES.has(file)) event.respondWith(answer(file));
});
