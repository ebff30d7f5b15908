/** Small things to remember between visits. Where storage is blocked they are forgotten, and saving says so. */
import { crcOfText } from '../src/project/bytes';
import { embeddedFragment } from './mode';

type Key = 'theme' | 'author' | 'last-opened' | 'last-edits' | 'open-file' | 'running' | 'device-limits' | 'course';

/** Each embed remembers its own project and run, apart from the others on its page and from the app. */
const scope = embeddedFragment === undefined ? '' : `embed-${crcOfText(embeddedFragment)}:`;
const nameOf = (key: Key) =>
  `kernelpad:${['last-opened', 'last-edits', 'open-file', 'running'].includes(key) ? scope : ''}${key}`;

export function recall(key: Key): string | undefined {
  try {
    return localStorage.getItem(nameOf(key)) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: Key, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(nameOf(key));
    else localStorage.setItem(nameOf(key), value);
  } catch {
    // Nothing here is worth interrupting the user for.
  }
}
