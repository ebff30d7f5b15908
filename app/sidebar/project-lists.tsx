import { FlaskConical, FolderOpen, NotebookPen, Plus, Trash2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Sample } from '../../src/samples/catalogue';
import { newProject } from '../state/new-project';
import { deleteProject, loadSamples, navigate } from '../state/opening';
import { useSaving } from '../state/saving';
import { useWorkspace } from '../state/workspace';
import { IconButton } from '../ui/icon-button';
import { PickFiles, Section } from './section';

const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

const useOpenId = (kind: 'sample' | 'saved') =>
  useWorkspace(({ origin }) => (origin?.kind === kind ? origin.id : undefined));

export function SampleList() {
  const [samples, setSamples] = useState<Sample[]>([]);
  const openId = useOpenId('sample');
  useEffect(() => void loadSamples().then(setSamples), []);
  return (
    <Section title="Samples">
      <ul>
        {samples.map(({ id, title, blurb }) => (
          <li key={id} className="row">
            <button
              type="button"
              className="row-main"
              title={blurb}
              aria-current={id === openId}
              onClick={() => navigate(`#sample=${id}`)}
            >
              <FlaskConical />
              <span className="ellipsis">{title}</span>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function SavedList() {
  const entries = useSaving((saving) => saving.entries);
  const openId = useOpenId('saved');
  return (
    <Section
      title="Saved work"
      action={
        <span className="section-actions">
          <IconButton icon={Plus} label="New project" onClick={newProject} />
          <PickFiles icon={FolderOpen} label="Open a project or source files" accept=".json,.zip,.wgsl,.ts,.md" />
        </span>
      }
    >
      <ul>
        {entries.map((entry) => (
          <li key={entry.id} className="row">
            <button
              type="button"
              className="row-main"
              aria-current={entry.id === openId}
              onClick={() => navigate(`#saved=${entry.id}`)}
            >
              <NotebookPen />
              <span>
                <span className="ellipsis">{entry.name}</span>
                <small>{dateAndTime.format(entry.savedAt)}</small>
              </span>
            </button>
            <span className="row-actions">
              <IconButton icon={Trash2} label={`Delete ${entry.name}`} onClick={() => deleteProject(entry)} />
            </span>
          </li>
        ))}
      </ul>
      {!entries.length && <p className="hint">Start a project, or edit a sample to get your own copy.</p>}
    </Section>
  );
}
