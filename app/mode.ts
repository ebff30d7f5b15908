/** How the page is laid out. It is in the address's query, apart from the project in its fragment. */
import { create } from 'zustand';

const query = new URLSearchParams(location.search);

export const embedding = query.has('embed') ? (query.get('embed') === 'results' ? 'results' : 'compact') : undefined;

/** What an embed was asked to show. Its address moves on at the first edit. */
export const embeddedFragment = embedding && location.hash;

/** The file that an embed shows first. */
export const embeddedFile = query.get('file');

export const usePresenting = create(() => query.has('present'));

export const useGallery = create(() => query.has('gallery'));

function writeQuery(): void {
  const modes = [usePresenting.getState() && 'present', useGallery.getState() && 'gallery'].filter(Boolean);
  const search = modes.length ? `?${modes.join('&')}` : '';
  history.replaceState(history.state, '', location.pathname + search + location.hash);
}

export function togglePresenting(): void {
  usePresenting.setState((presenting) => !presenting, true);
  writeQuery();
}

export function showGallery(shown: boolean): void {
  useGallery.setState(shown, true);
  writeQuery();
}
