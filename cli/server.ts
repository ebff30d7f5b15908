import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

/** Right for this file both in `cli/` and in a bundle in `dist/`. */
export const APP = fileURLToPath(new URL(import.meta.url.endsWith('.ts') ? '../dist/app' : '../app', import.meta.url));

export type Route = (request: IncomingMessage, response: ServerResponse) => void;

/** Serves the built app on loopback. Port 0 takes any free port. */
export async function serve(port: number, routes = new Map<string, Route>()) {
  const files = sirv(APP, { dev: true, etag: true });
  const server = createServer((request, response) => {
    // Isolation gives the sandbox a finer clock.
    response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
    response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
    (routes.get(request.url ?? '') ?? files)(request, response);
  });
  await new Promise<void>((resolve, reject) => server.once('error', reject).listen(port, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export const DEFAULT_PORT = 4620;
