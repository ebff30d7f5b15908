import '../history/history.css';
import './versions.css';
import { useEffect, useState } from 'react';
import type { Version } from '../../src/project/versions';
import { changedNames } from '../../src/report/history';
import { diffFiles, FileChanges } from '../history/source-diff';
import { messageOf } from '../state/notices';
import { earlierVersions, restoreVersion } from '../state/versions';
import { describeSettings, useWorkspace } from '../state/workspace';
import { Modal } from '../ui/modal';

const moment = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export default function VersionsDialog({ id, onClose }: { id: string; onClose(): void }) {
  const { files } = useWorkspace(({ project }) => project);
  const [versions, setVersions] = useState<Version[] | string>();
  const [index, setIndex] = useState(0);
  useEffect(() => void earlierVersions(id).catch(messageOf).then(setVersions), [id]);
  const changedIn = ({ project }: Version) => changedNames(files, project.files);
  const different = Array.isArray(versions) ? versions.filter((version) => changedIn(version).length) : [];
  const chosen = different.at(index);
  const settings = chosen ? describeSettings(chosen.project).join(', ') : '';

  return (
    <Modal
      title="Earlier versions"
      description="Going back restores the files and settings. What you have now is kept as a version, and the data stays."
      onClose={onClose}
    >
      {typeof versions === 'string' && <p className="objection">{versions}</p>}
      {Array.isArray(versions) && !chosen && <p className="empty">Versions appear here as you edit.</p>}
      {chosen && (
        <>
          <div className="versions">
            <ul aria-label="Versions">
              {different.map((version, place) => (
                <li key={version.keptAt} className="row">
                  <button
                    type="button"
                    className="row-main"
                    aria-current={version === chosen}
                    onClick={() => setIndex(place)}
                  >
                    <span>
                      {moment.format(version.keptAt)}
                      <small className="ellipsis muted">{changedIn(version).join(', ')}</small>
                    </span>
                  </button>
                </li>
              ))}
            </ul>
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to reach it to scroll it */}
            <section aria-label="What going back changes" tabIndex={0}>
              <h3>What going back changes</h3>
              {diffFiles(files, chosen.project.files).map((file) => (
                <FileChanges key={file.name} {...file} />
              ))}
            </section>
          </div>
          <div className="modal-actions">
            <span className="muted">{settings && `Settings: ${settings}`}</span>
            <button
              type="button"
              className="button primary"
              onClick={() => {
                restoreVersion(chosen);
                onClose();
              }}
            >
              Go back to this version
            </button>
          </div>
        </>
      )}
    </Modal>
  );
}
