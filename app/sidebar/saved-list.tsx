import { ArchiveRestore, Copy, FolderOpen, NotebookPen, Plus, Trash2 } from 'lucide-react';
import type { SavedEntry } from '../../src/project/saved';
import { newProject } from '../state/new-project';
import { navigate } from '../state/opening';
import { DAYS_KEPT, deleteProject, duplicateProject, eraseProject, restoreProject } from '../state/saved-work';
import { useSaving } from '../state/saving';
import { IconButton } from '../ui/icon-button';
import { useOpenId } from './project-lists';
import { PickFiles, Section } from './section';

const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function SavedList() {
  const all = useSaving((saving) => saving.entries);
  const entries = all.filter(({ deletedAt }) => !deletedAt);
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
              <IconButton icon={Copy} label={`Duplicate ${entry.name}`} onClick={() => duplicateProject(entry)} />
              <IconButton icon={Trash2} label={`Delete ${entry.name}`} onClick={() => deleteProject(entry)} />
            </span>
          </li>
        ))}
      </ul>
      {!entries.length && <p className="hint">Start a project, or edit a sample to get your own copy.</p>}
      <Deleted entries={all.filter(({ deletedAt }) => deletedAt)} />
    </Section>
  );
}

function Deleted({ entries }: { entries: SavedEntry[] }) {
  if (!entries.length) return null;
  return (
    <details className="deleted">
      <summary>Recently deleted ({entries.length})</summary>
      <ul>
        {entries.map((entry) => (
          <li key={entry.id}>
            <span className="ellipsis" title={entry.name}>
              {entry.name}
            </span>
            <IconButton icon={ArchiveRestore} label={`Restore ${entry.name}`} onClick={() => restoreProject(entry)} />
            <IconButton icon={Trash2} label={`Delete ${entry.name} for good`} onClick={() => eraseProject(entry)} />
          </li>
        ))}
      </ul>
      <p className="hint">They are kept for {DAYS_KEPT} days.</p>
    </details>
  );
}
