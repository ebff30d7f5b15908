/** Self-contained links: `#v1=`, and then the project and its small data files, packed. */
import * as z from 'zod/mini';
import type { AttachedFile } from '../report/request';
import { hashData } from './bytes';
import { damaged, pack, unpack } from './payload';
import { type Project, ProjectError, refuseNewer } from './project';
import { parseStored, storedProject } from './schema';
import type { Extras } from './shared';

const LINK_VERSION = 1;
const MAX_LINK_DATA_BYTES = 200_000;

const schema = storedProject({ size: z.int().check(z.nonnegative()) });

/** The data files that go into a link, smallest first while they fit, and those that are only named. */
export function splitData(data: AttachedFile[]): { included: AttachedFile[]; leftOut: AttachedFile[] } {
  let total = 0;
  const fitting = data
    .toSorted((a, b) => a.bytes.length - b.bytes.length)
    .filter(({ bytes }) => {
      total += bytes.length;
      return total <= MAX_LINK_DATA_BYTES;
    });
  return {
    included: data.filter((file) => fitting.includes(file)),
    leftOut: data.filter((file) => !fitting.includes(file)),
  };
}

/** The URL fragment for `project`, with its `#`. */
export function encodeLink(project: Project, extras: Extras = {}): string {
  const { included, leftOut } = splitData(project.data);
  const sized = ({ slot, name, bytes }: AttachedFile) => ({ slot, name, size: bytes.length });
  const missing = [
    ...(project.missingData ?? []),
    ...leftOut.map((file) => ({ ...sized(file), hash: hashData(file.bytes) })),
  ];
  const stored = { ...project, data: included.map(sized), missingData: missing.length ? missing : undefined };
  const contents = included.map((file) => file.bytes);
  return `#v${LINK_VERSION}=${pack({ ...parseStored(schema, stored, 'This project'), ...extras }, contents)}`;
}

export const fragmentOf = (link: string) => link.slice(link.indexOf('#') + 1);

/** Mail programs wrap long lines, so white space does not count. */
export const unwrapped = (text: string) => text.replace(/\s|%20|%0[AD]/gi, '');

/** Whether this is a link of any kind and version, whole or not. */
export const isLink = (urlOrFragment: string) => /^(v\d+|sample|url)=/.test(unwrapped(fragmentOf(urlOrFragment)));

/** `stored` is the whole object, with its extras unchecked. */
export function unpackLink(urlOrFragment: string): { project: Project; stored: unknown } {
  const [, version, body] = unwrapped(fragmentOf(urlOrFragment)).match(/^v(\d+)=(.*)/) ?? [];
  if (!version) throw new ProjectError('This is not a Kernelpad link: it should have "#v1=" and a long code after it.');
  refuseNewer(Number(version), LINK_VERSION, 'This link');
  const { json, bytes } = unpack(body);
  const project = parseStored(schema, json, 'This link');
  if (project.data.reduce((sum, file) => sum + file.size, 0) !== bytes.length) throw damaged();
  let offset = 0;
  const data = project.data.map(({ size, ...file }) => {
    offset += size;
    return { ...file, bytes: bytes.slice(offset - size, offset) };
  });
  return { project: { ...project, data }, stored: json };
}

/** The project of a self-contained link. `openLink` takes every kind of link, and gives the results too. */
export const decodeLink = (urlOrFragment: string) => unpackLink(urlOrFragment).project;
