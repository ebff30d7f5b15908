import { FileUp, UsersRound } from 'lucide-react';
import { useRef, useState } from 'react';
import { linksIn, resultsInFile, resultsOf } from '../../src/project/results/gather';
import type { Results } from '../../src/project/shared';
import { fetchLink } from '../state/links';
import { messageOf } from '../state/notices';
import { addOthers } from '../state/others';
import { readFile } from '../state/read-file';
import { useWorkspace } from '../state/workspace';
import { Modal } from '../ui/modal';

interface Source {
  name: string;
  read(): Promise<Results>;
}

/** One that cannot be read does not hold up the rest. Gives what went wrong. */
async function addAll(sources: Source[]): Promise<string[]> {
  const { opening } = useWorkspace.getState();
  const failures: string[] = [];
  const added: Results[] = [];
  for (const { name, read } of sources) {
    try {
      added.push(await read());
    } catch (error) {
      failures.push(`${name}: ${messageOf(error)}`);
    }
  }
  if (added.length && opening === useWorkspace.getState().opening) addOthers(added);
  return failures;
}

export function AddReports() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="button small" onClick={() => setOpen(true)}>
        <UsersRound />
        Compare with other people's results
      </button>
      {open && <AddDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function AddDialog({ onClose }: { onClose(): void }) {
  const [text, setText] = useState('');
  const [failures, setFailures] = useState<string[]>([]);
  const picker = useRef<HTMLInputElement>(null);

  async function add(sources: Source[]) {
    const failed = sources.length ? await addAll(sources) : ['There is no Kernelpad link in this text.'];
    if (failed.length) setFailures(failed);
    else onClose();
  }
  // Pasting a link to a hosted file is the request to fetch it.
  const links = () =>
    linksIn(text).map((link, index) => ({
      name: `Link ${index + 1}`,
      read: async () => resultsOf(await fetchLink(link, () => {})),
    }));
  const files = (picked: File[]) =>
    picked.map((file) => ({ name: file.name, read: async () => resultsInFile(file.name, await readFile(file)) }));

  return (
    <Modal
      title="Compare results"
      description="Paste links that were shared with results. Only the results are read: none of their code is opened or run."
      onClose={onClose}
    >
      <textarea
        className="pasted-links"
        aria-label="Links"
        rows={5}
        placeholder="One link on each line"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {failures.length > 0 && (
        <ul className="objection" role="alert">
          {failures.map((failure, index) => (
            <li key={index}>{failure}</li>
          ))}
        </ul>
      )}
      <div className="modal-actions">
        <button type="button" className="button" onClick={() => picker.current?.click()}>
          <FileUp />
          Add project or report files
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          multiple
          accept=".json"
          onChange={({ target }) => {
            void add(files([...(target.files ?? [])]));
            target.value = '';
          }}
        />
        <button type="button" className="button primary" disabled={!text.trim()} onClick={() => add(links())}>
          Add links
        </button>
      </div>
    </Modal>
  );
}
