/** Links of every kind and project files, with the results in them. The page loads this only when it needs it. */
import { fetchHosted, hostedAddress } from './hosted';
import { encodeLink, fragmentOf, unpackLink } from './link';
import type { Project } from './project';
import { unpackProjectFile } from './project-file';
import { writeProjectFile } from './project-text';
import { checkedExtras, withExtras } from './results/extras';
import { decodeSampleLink, encodeSampleLink } from './sample-link';
import type { Catalogue, Extras, Shared } from './shared';

/** The URL fragment, with its `#`. It is short for an unchanged sample, and otherwise holds all the files. */
export async function makeLink(project: Project, extras: Extras, samples: Catalogue): Promise<string> {
  const checked = checkedExtras(extras);
  return (await encodeSampleLink(project, checked, samples)) ?? encodeLink(project, checked);
}

/**
 * Executes nothing, and throws a `ProjectError` for the user.
 * A link to a hosted file is fetched only if `consent` returns; it throws to refuse.
 */
export async function openLink(link: string, samples: Catalogue, consent: (url: URL) => unknown): Promise<Shared> {
  const address = hostedAddress(link);
  if (address) {
    await consent(address);
    return openProjectFile(await fetchHosted(address));
  }
  if (fragmentOf(link).startsWith('sample=')) return decodeSampleLink(fragmentOf(link), samples);
  const { project, stored } = unpackLink(link);
  return withExtras(project, stored);
}

export const makeProjectFile = (project: Project, extras: Extras) => writeProjectFile(project, checkedExtras(extras));

export function openProjectFile(content: string | Uint8Array): Shared {
  const { project, stored } = unpackProjectFile(content);
  return withExtras(project, stored);
}
