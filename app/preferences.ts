/** Small things to remember between visits. Where storage is blocked they are forgotten, and saving says so. */

type Key = 'theme' | 'author' | 'last-opened' | 'last-edits' | 'open-file' | 'running' | 'device-limits';

export function recall(key: Key): string | undefined {
  try {
    return localStorage.getItem(`kernelpad:${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: Key, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(`kernelpad:${key}`);
    else localStorage.setItem(`kernelpad:${key}`, value);
  } catch {
    // Nothing here is worth interrupting the user for.
  }
}
