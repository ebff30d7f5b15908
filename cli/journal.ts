/** An unfinished grading on the disk, a line for each step. It is kept away from the submissions, which could forge it. */
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Entry } from '../src/grading';

/** `targets` are the command's arguments, so the same command finds the same journal. */
export function openJournal(...targets: string[]) {
  const folder = join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'kernelpad');
  const key = JSON.stringify(targets.map((target) => (existsSync(target) ? resolve(target) : target)));
  const path = join(folder, `grading-${createHash('sha256').update(key).digest('hex').slice(0, 16)}.jsonl`);
  let hasFailed = false;
  return {
    read(): Entry[] {
      return (existsSync(path) ? readFileSync(path, 'utf8') : '').split('\n').flatMap((line) => {
        try {
          return [JSON.parse(line)];
        } catch {
          // The interruption may have come in the middle of a line.
          return [];
        }
      });
    },
    record(entry: Entry): void {
      try {
        mkdirSync(folder, { recursive: true });
        appendFileSync(path, `\n${JSON.stringify(entry)}`, { mode: 0o600 });
      } catch (error) {
        if (!hasFailed)
          console.error(`This grading cannot be resumed if it is interrupted: ${(error as Error).message}`);
        hasFailed = true;
      }
    },
    remove: () => existsSync(path) && rmSync(path),
  };
}
