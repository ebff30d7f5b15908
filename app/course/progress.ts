/** Which lessons have been passed in this browser. The work itself is saved like any other project. */
import { create } from 'zustand';
import { recall, remember } from '../preferences';

const VERSION = 1;

function stored(): { version: number; passed: string[] } {
  try {
    const { version, passed } = JSON.parse(recall('course') ?? '');
    return { version: Number(version) || VERSION, passed: Array.isArray(passed) ? passed : [] };
  } catch {
    return { version: VERSION, passed: [] };
  }
}

export const useProgress = create<{ passed: string[] }>(() => ({ passed: stored().passed }));

addEventListener('storage', () => useProgress.setState({ passed: stored().passed }));

export function markPassed(id: string): void {
  const { version, passed: earlier } = stored();
  const passed = [...new Set([...earlier, ...useProgress.getState().passed, id])];
  useProgress.setState({ passed });
  // What a newer release wrote is left as it is.
  if (version <= VERSION) remember('course', JSON.stringify({ version: VERSION, passed }));
}
