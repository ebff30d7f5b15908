/** The links in a table's cell or a text file, among whatever a student or a course system put around them. */
import { fetchHosted, fileAddress, hostedAddress } from '../../project/hosted';
import { decodeLink, unwrapped } from '../../project/link';
import { readProjectFile } from '../../project/project-file';
import { attempt, type Content, contentOf, type Submission, type Wanted } from './submission';

const MOST_LINKS = 10;
const START = /#(?:v\d+|url|sample|saved|lesson|folder)=/g;
const ADDRESS = /https?:\/\/[^\s"'<>]+/;

/** Mail filters and course systems escape an address when they wrap it in one of their own. */
const unescaped = (text: string) =>
  text.replace(/%(25)?23(?=\w+(=|%(25)?3D))/gi, '#').replace(/(#\w+)(%(25)?3D|&#61;|&#x3D;)/gi, '$1=');

/** As fragments, each once. A link's address and its text are often the same link, the text cut short. */
export function linksIn(cell: string): string[] {
  const text = unescaped(cell);
  const starts = [...text.matchAll(START)].map(({ index }) => index);
  const found = starts.slice(0, 4 * MOST_LINKS).map((start, i) => {
    const rest = text.slice(start, starts[i + 1]);
    // Editors break a long word with tags and soft hyphens.
    const joined = unwrapped(rest.replace(/<[^<>]*>|&(shy|nbsp);|[\u00ad\u200b]/g, ''));
    return (rest.startsWith('#v') ? /^#v\d+=[\w.-]*/.exec(joined) : /^[^\s"'<>]*/.exec(rest))?.[0] ?? '';
  });
  const links = new Map<string, string>();
  for (const link of found) {
    const [head = link, length] = /^#v\d+=(\d+)\.[0-9a-f]{8}\./.exec(link) ?? [];
    const whole = length ? link.slice(0, head.length + Number(length)) : link;
    if (whole.length > (links.get(head)?.length ?? 0)) links.set(head, whole);
  }
  const all = [...links.values()];
  const isStub = (link: string) => all.some((other) => other !== link && other.startsWith(link.replace(/\.+$/, '')));
  return all.filter((link) => !isStub(link)).slice(0, MOST_LINKS);
}

export const hasAddress = (text: string) => ADDRESS.test(text);

function readLink(link: string, wanted: Wanted): Content {
  const address = hostedAddress(link);
  if (address) return { hosted: address.href };
  if (link.startsWith('#v')) return contentOf(decodeLink(link).files, wanted);
  return { fault: "This link holds none of the student's work. It was copied from the address bar, not from Hand in." };
}

export async function readLinks(links: string[], wanted: Wanted): Promise<Content[]> {
  return (await Promise.all(links.map((link) => attempt(() => [readLink(link, wanted)])))).flat();
}

/** What a student typed into the field for the link. */
export async function readAnswer(text: string, wanted: Wanted): Promise<Content[]> {
  const links = linksIn(text);
  if (links.length) return readLinks(links, wanted);
  const address = ADDRESS.exec(text)?.[0].replace(/[.,;)]+$/, '');
  if (address && /\.json(\?|$)|^https:\/\/gist\./.test(address))
    return attempt(() => [{ hosted: fileAddress(address).href }]);
  const isEmpty = /^[\s-]*$/.test(text.replace(/<[^<>]*>|&nbsp;/g, '')) && !address;
  return [{ fault: isEmpty ? 'Nothing was handed in.' : 'This is not a Kernelpad link: it has no "#v1=" in it.' }];
}

/** Only for a teacher who asked. A file that cannot be had stays `hosted`, as the fault may be the network's. */
export async function fetchSubmission(submission: Submission, wanted: Wanted): Promise<Submission> {
  const { hosted, fault: _, ...student } = submission;
  if (!hosted) return submission;
  try {
    const bytes = await fetchHosted(new URL(hosted));
    const [content] = await attempt(() => [contentOf(readProjectFile(bytes).files, wanted)]);
    return { ...student, ...content };
  } catch (error) {
    return { ...submission, fault: (error as Error).message };
  }
}
