/** Project files that their authors host: `#url=https://example.org/a.kernelpad.json`. */
import { formatBytes } from '../report/format';
import { concat } from './bytes';
import { fragmentOf } from './link';
import { ProjectError } from './project';

const MAX_HOSTED_BYTES = 100_000_000;
const PATIENCE_MS = 30_000;

const isLoopback = ({ hostname }: { hostname: string }) => ['localhost', '127.0.0.1'].includes(hostname);
const isSecure = (url: URL) => url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url));

/** The address of the file itself. People copy that of GitHub's page about it, which no other site may read. */
export function fileAddress(typed: string): URL {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (!url || !isSecure(url)) throw new ProjectError("A project file's address must start with https://.");
  if (url.username || url.password) throw new ProjectError("A project file's address must not hold a password.");
  url.hash = '';
  if (url.host === 'gist.github.com') {
    const [, gist, raw, revision = ''] = url.pathname.match(/^(\/[^/]+\/\w+)(?:(\/raw\b.*)|(\/\w+)?\/?)$/) ?? [];
    if (!gist) throw new ProjectError("A gist's address needs its owner's name. Copy that of its Raw button.");
    return new URL(`https://gist.githubusercontent.com${gist}${raw ?? `/raw${revision}`}`);
  }
  if (url.host === 'github.com') {
    const [, repository, path] = url.pathname.match(/^(\/[^/]+\/[^/]+)\/(?:blob|raw)(\/.+)/) ?? [];
    if (!path)
      throw new ProjectError(
        'That is a page of GitHub, not a file. Open the project file there, and copy its address.',
      );
    return new URL(`https://raw.githubusercontent.com${repository}${path}`);
  }
  return url;
}

/** The address stands as it is, so that the link can be read and typed. */
export const encodeHostedLink = (typed: string) => `#url=${fileAddress(typed.trim()).href}`;

/** The address that a link names, if it is of that kind. */
export function hostedAddress(urlOrFragment: string): URL | undefined {
  const [, text] = fragmentOf(urlOrFragment).match(/^url=(.*)/s) ?? [];
  if (text === undefined) return undefined;
  const decoded = /^https?%3A/i.test(text) ? (new URLSearchParams(`url=${text}`).get('url') ?? '') : text;
  return fileAddress(decoded.trim().replace(/(?<=\.json)[.,;)>]+$/, ''));
}

function refusal({ status }: Response, { host, href }: URL): ProjectError {
  if (status === 404 || status === 410) {
    return new ProjectError(`There is no file at ${href} (${status}). It may have been moved, or be private.`);
  }
  if (status === 401 || status === 403) {
    return new ProjectError(
      `${host} wants a sign-in for this file (${status}). Download it, and open it from your disk.`,
    );
  }
  return new ProjectError(`${host} answered with error ${status}. Try again later.`);
}

/** Sends no cookies and no referrer, and gives up on a server that falls silent or sends too much. */
export async function fetchHosted(url: URL, limit = MAX_HOSTED_BYTES): Promise<Uint8Array> {
  const request = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const waitAgain = () => {
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), PATIENCE_MS);
  };
  const tooLarge = new ProjectError(`The file at ${url.host} is too large: the limit is ${formatBytes(limit)}.`);
  const chunks: Uint8Array[] = [];
  try {
    waitAgain();
    const { signal } = request;
    const response = await fetch(url, {
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      cache: 'no-store',
      signal,
    });
    if (!isSecure(new URL(response.url))) throw new ProjectError(`${url.host} leads to an address without https.`);
    if (!response.ok) throw refusal(response, url);
    if (Number(response.headers.get('content-length')) > limit) throw tooLarge;
    const reader = response.body?.getReader();
    let size = 0;
    for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
      size += next.value.length;
      if (size > limit) throw tooLarge;
      chunks.push(next.value);
      waitAgain();
    }
  } catch (error) {
    if (error instanceof ProjectError) throw error;
    if (request.signal.aborted) throw new ProjectError(`${url.host} sent nothing for ${PATIENCE_MS / 1000} s.`);
    throw new ProjectError(
      `${url.href} could not be fetched. Either ${url.host} is out of reach, or it does not let other sites read its files (CORS: it must send "Access-Control-Allow-Origin: *"). You can download the file, and open it from your disk.`,
    );
  } finally {
    clearTimeout(timer);
    request.abort();
  }
  const bytes = concat(chunks);
  if (/^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 1000)))) {
    throw new ProjectError(
      `${url.href} is a web page, not a project file. It may be a preview or a sign-in page: use the address of the raw file.`,
    );
  }
  return bytes;
}
