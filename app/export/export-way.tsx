import { useState } from 'react';
import type { Project } from '../../src/project';
import type { ExportForm } from '../../src/project/export';
import { codeMark } from '../../src/project/shared';
import { ownResults } from '../share/offer';
import { download } from '../state/downloads';
import { messageOf } from '../state/notices';

interface Made {
  name: string;
  bytes: Uint8Array | string;
}

async function loadLibrary(): Promise<Uint8Array> {
  const response = await fetch('library.zip');
  if (!response.ok) throw new Error(`The kernelpad library could not be loaded (HTTP ${response.status}).`);
  return new Uint8Array(await response.arrayBuffer());
}

const zipped = (form: ExportForm) => async (project: Project) =>
  (await import('../../src/project/export')).exportProject(project, form, loadLibrary);

async function report(project: Project): Promise<Made> {
  const results = ownResults();
  if (!results) throw new Error('A report needs results. Run the experiment as it is now.');
  if (results.code !== codeMark(project.files)) throw new Error("Your results are not part of the students' copy.");
  const { htmlReport } = await import('./html-report');
  return { name: `${project.name} - report.html`, bytes: await htmlReport(project, results) };
}

const EXPORTS: { label: string; help: string; make(project: Project): Promise<Made> }[] = [
  {
    label: 'Plain files',
    help: 'A zip with the data and settings. It opens here again, and kernelpad run takes it.',
    make: zipped('files'),
  },
  { label: 'Vite project', help: 'Runs the experiment in a page of your own, with npm run dev.', make: zipped('vite') },
  {
    label: 'Final WGSL',
    help: 'Each kernel, with a typed function that encodes it on your own GPUDevice and buffers.',
    make: zipped('wgsl'),
  },
  { label: 'HTML report', help: 'One file with the results, the charts and the code.', make: report },
];

export function ExportWay({ project }: { project: Project }) {
  const [busy, setBusy] = useState<string>();
  const [failure, setFailure] = useState<string>();
  async function save({ label, make }: (typeof EXPORTS)[number]) {
    if (busy) return;
    setBusy(label);
    setFailure(undefined);
    await make(project).then(
      ({ name, bytes }) => download(name, async () => bytes),
      (error) => setFailure(messageOf(error)),
    );
    setBusy(undefined);
  }
  return (
    <div className="choices">
      {EXPORTS.map((each) => (
        <button
          type="button"
          key={each.label}
          className="choice"
          aria-busy={busy === each.label}
          onClick={() => save(each)}
        >
          <strong>{each.label}</strong>
          <span className="muted">{busy === each.label ? 'Making it…' : each.help}</span>
        </button>
      ))}
      {failure && (
        <p className="objection" role="alert">
          {failure}
        </p>
      )}
    </div>
  );
}
