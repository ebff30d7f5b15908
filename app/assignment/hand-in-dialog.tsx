import { Download } from 'lucide-react';
import { useMemo, useState } from 'react';
import { handIn, studentMark } from '../../src/assignment';
import { encodeLink, PROJECT_FILE_SUFFIX, writeProjectFile } from '../../src/project';
import { recall, remember } from '../preferences';
import { addressOf, LinkField } from '../share/link-field';
import { download } from '../state/downloads';
import { messageOf } from '../state/notices';
import { useWorkspace } from '../state/workspace';
import { Modal } from '../ui/modal';
import { pointsText, useIsOutdated } from './case-list';
import { useCheck } from './store';

export default function HandInDialog({ onClose }: { onClose(): void }) {
  const project = useWorkspace((workspace) => workspace.project);
  const checked = useCheck(({ own }) => own);
  const result = useIsOutdated(checked) ? undefined : checked?.result;
  const [typed, setTyped] = useState(studentMark(project.files)?.name ?? recall('author') ?? '');
  const name = typed.trim();
  const { link, refusal } = useMemo(() => {
    try {
      return { link: addressOf(encodeLink(handIn(project, name))) };
    } catch (error) {
      return { refusal: messageOf(error) };
    }
  }, [project, name]);
  const save = () =>
    download(`${name} - ${project.name}${PROJECT_FILE_SUFFIX}`, async () => writeProjectFile(handIn(project, name)));

  return (
    <Modal
      title="Hand in"
      description="Nothing is sent from here. Give your teacher the link or the file; each holds your code as it is now."
      onClose={onClose}
    >
      <label className="hand-in-name">
        Your name
        <input
          type="text"
          autoComplete="name"
          maxLength={100}
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            remember('author', target.value);
          }}
        />
      </label>
      {name && (link ? <LinkField link={link} /> : <p className="objection">{refusal}</p>)}
      <div className="modal-actions">
        <span className="muted">
          {result ? `This code earned ${pointsText(result)} in Check.` : 'You have not checked this code.'}
        </span>
        <button type="button" className="button" disabled={!name} onClick={save}>
          <Download />
          Download file
        </button>
      </div>
    </Modal>
  );
}
