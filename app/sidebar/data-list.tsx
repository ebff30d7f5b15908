import { FileQuestion, Paperclip, Table2, X } from 'lucide-react';
import { studentMark } from '../../src/assignment/names';
import { formatBytes } from '../../src/report/format';
import { removeData } from '../state/attaching';
import { useRun } from '../state/run';
import { useWorkspace } from '../state/workspace';
import { IconButton } from '../ui/icon-button';
import { PickFiles, Section } from './section';

export function DataList() {
  const data = useWorkspace(({ project }) => project.data);
  const missing = useWorkspace(({ project }) => project.missingData) ?? [];
  const slots = useRun(({ description }) => description?.data);
  const files = [...data, ...missing];
  const wanted = Object.values(slots ?? {}).map(({ help }) => help.replace(/\.?$/, '.'));
  const hint = wanted.join(' ') || 'A .npy file can replace an input, or be the expected output.';
  const isStudent = useWorkspace(({ project }) => studentMark(project.files) !== undefined);
  if (isStudent && !files.length && !wanted.length) return null;

  return (
    <Section title="Data" action={<PickFiles icon={Paperclip} label="Attach data" />}>
      <ul>
        {files.map((file) => {
          const present = 'bytes' in file;
          const facts = [!present && 'Missing', formatBytes(present ? file.bytes.length : file.size), file.slot];
          return (
            <li key={`${file.slot}/${file.name}`} className="data-file" data-missing={!present}>
              {present ? <Table2 /> : <FileQuestion />}
              <span title={file.name}>
                <span className="ellipsis">{file.name}</span>
                <small>{facts.filter(Boolean).join(' · ')}</small>
              </span>
              <IconButton icon={X} label={`Remove ${file.name}`} onClick={() => removeData(file)} />
            </li>
          );
        })}
      </ul>
      {!files.length && (
        <p className="drop-hint" title={hint}>
          <strong>Drop a file on the page.</strong> {hint}
        </p>
      )}
    </Section>
  );
}
