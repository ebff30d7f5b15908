/** Turns what the user named into a project. */
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { lessonProject } from '../src/assignment/lesson';
import { readText } from '../src/data';
import { lessons } from '../src/lessons/catalogue';
import { isLink, type Project, readProjectFile } from '../src/project';
import { outlineOf, SETTINGS_FILE, withData } from '../src/project/export/folder';
import { readZip } from '../src/project/export/zip';
import { openLink } from '../src/project/sharing';
import type { AttachedFile } from '../src/report/request';
import { samples } from '../src/samples/catalogue';
import { folderAt } from './folder';
import { printNotice } from './print';

/** Whoever names an address on the command line has asked for it. */
async function loadLink(link: string): Promise<Project> {
  const { project, cautions } = await openLink(link, samples, (url) => console.error(`Fetching ${url.href}`));
  for (const caution of cautions) printNotice(caution);
  return project;
}

const namesOf = (list: { id: string }[]) => list.map(({ id }) => id).join(', ');

export async function loadTarget(target: string): Promise<Project> {
  const project = (name: string, files: Record<string, string>): Project => ({ name, files, params: {}, data: [] });
  const sample = samples.find(({ id }) => id === target);
  if (sample) return project(sample.title, await sample.loadFiles());
  if (!existsSync(target)) {
    const lesson = lessons.find(({ id }) => id === target);
    if (lesson) return lessonProject(lesson);
    if (isLink(target)) return loadLink(target);
    if (/^https?:\/\/[^#]+(#file-.*)?$/i.test(target)) return loadLink(`#url=${target}`);
    throw new Error(
      `${target} is not a sample, a folder, a file or a link. The samples are: ${namesOf(samples)}. The lessons are: ${namesOf(lessons)}.`,
    );
  }
  const name = basename(resolve(target));
  if (statSync(target).isDirectory()) {
    const folder = folderAt(target);
    return withData(await outlineOf(folder), folder.read);
  }
  if (name === 'main.ts' || name === SETTINGS_FILE) return loadTarget(dirname(resolve(target)));
  const bytes = readFileSync(target);
  if (/\.zip$/i.test(name)) {
    const unpacked = await readZip(name, bytes);
    if (!unpacked) throw new Error(`${name} holds no experiment: it has no main.ts and no .wgsl file.`);
    return unpacked.project;
  }
  if (name.endsWith('.wgsl')) return project(name, { [name]: readText({ name, bytes }) });
  if (/\.[tj]s$/.test(name)) return project(name, { 'main.ts': readText({ name, bytes }) });
  return readProjectFile(bytes);
}

/** From `FILE` or `name=FILE`. A folder gives the files in it. */
export function readAttachments(option: string): AttachedFile[] {
  const [, slot, path] = existsSync(option)
    ? [option, undefined, option]
    : (/^(?:(\w+)=)?(.*)$/s.exec(option) as string[]);
  if (!existsSync(path as string)) throw Object.assign(new Error(`There is no file at ${path}.`), { kind: 'data' });
  const paths = statSync(path as string).isDirectory()
    ? readdirSync(path as string).map((name) => join(path as string, name))
    : [path as string];
  return paths
    .filter((file) => statSync(file).isFile())
    .map((file) => ({ slot, name: basename(file), bytes: readFileSync(file) }));
}
