import { createServer } from 'node:http';
import sirv from 'sirv';

/** A plain host on loopback, with no special headers. `handle` can be replaced, as by a deployment. */
export async function staticHost(handle) {
  const host = { handle };
  const server = createServer((request, response) => host.handle(request, response));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return Object.assign(host, {
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  });
}

/** Serves a folder under a sub-path, and nothing elsewhere. */
export function under(path, folder) {
  const files = sirv(folder, { dev: true });
  return (request, response) => {
    if (!request.url.startsWith(`/${path}`)) return response.writeHead(404).end();
    request.url = request.url.slice(path.length);
    files(request, response);
  };
}
