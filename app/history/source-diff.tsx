import { useEffect, useState } from 'react';
import { loadSource, type StoredRun } from '../../src/project/history';
import { formatCount } from '../../src/report/format';
import { changedNames } from '../../src/report/history';
import { type DiffLine, diffLines, hunksOf } from '../../src/report/history-diff';
import { messageOf } from '../state/notices';

const MOST_LINES = 600;
const LOOKS = { same: ['span', ' '], removed: ['del', '−'], added: ['ins', '+'] } as const;

interface FileDiff {
  name: string;
  lines: DiffLine[];
}

export const diffFiles = (old: Record<string, string>, now: Record<string, string>): FileDiff[] =>
  changedNames(old, now).map((name) => ({ name, lines: diffLines(old[name] ?? '', now[name] ?? '') }));

async function diffRuns(...runs: StoredRun[]): Promise<FileDiff[]> {
  const [before, after] = await Promise.all(runs.map(loadSource));
  return diffFiles(before.files, after.files);
}

/** Give it a new `key` for each pair of runs. */
export function SourceDiff(props: { before: StoredRun; after: StoredRun }) {
  const [{ before, after }] = useState(props);
  const [files, setFiles] = useState<FileDiff[] | string>([]);
  useEffect(() => void diffRuns(before, after).catch(messageOf).then(setFiles), [before, after]);
  if (typeof files === 'string') return <p className="objection">{files}</p>;
  return files.map((file) => <FileChanges key={file.name} {...file} />);
}

export function FileChanges({ name, lines }: FileDiff) {
  const count = (kind: DiffLine['kind']) => lines.filter((line) => line.kind === kind).length;
  let changed = 0;
  const end = lines.findIndex(({ kind }) => kind !== 'same' && ++changed > MOST_LINES);
  return (
    <section className="diff" aria-label={`Changes to ${name}`}>
      <header>
        <code>{name}</code>
        <span className="muted">
          {formatCount(count('added'))} added, {formatCount(count('removed'))} removed
          {end >= 0 && `; the first ${MOST_LINES} are shown`}
        </span>
      </header>
      {hunksOf(end < 0 ? lines : lines.slice(0, end)).map((hunk, index) => (
        <div key={index} className="hunk">
          {hunk.map(({ kind, text, line }) => {
            const [Tag, sign] = LOOKS[kind];
            return (
              <Tag key={`${kind} ${line}`} data-gutter={`${line} ${sign}`}>
                {text}
              </Tag>
            );
          })}
        </div>
      ))}
    </section>
  );
}
