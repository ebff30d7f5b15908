import { useMemo, useSyncExternalStore } from 'react';

/** Whether a media query matches, as it changes. */
export function useMedia(query: string): boolean {
  const [subscribe, read] = useMemo(() => {
    const media = matchMedia(query);
    const subscribe = (listener: () => void) => {
      media.addEventListener('change', listener);
      return () => media.removeEventListener('change', listener);
    };
    return [subscribe, () => media.matches] as const;
  }, [query]);
  return useSyncExternalStore(subscribe, read);
}
