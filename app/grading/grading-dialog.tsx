import './grading.css';
import { Download, FileUp } from 'lucide-react';
import { useRef, useState } from 'react';
import { gradesCsv, summaryOf } from '../../src/grading';
import { download } from '../state/downloads';
import { confirmLoss } from '../state/notices';
import { stopSideWork } from '../state/side-work';
import { Modal } from '../ui/modal';
import { Segmented } from '../ui/segmented';
import { gradeFiles } from './dropping';
import { GradeTable } from './grade-table';
import { useGradingShown } from './shown';
import { fetchHostedFiles, forgetClass, gradeAfresh, resumeGrading, useGrading } from './store';

const FILTERS = ['All', 'Not passed'] as const;

function Action({ children, ...props }: React.ComponentProps<'button'>) {
  return (
    <button type="button" className="button" {...props}>
      {children}
    </button>
  );
}

function Picker({ label, folder }: { label: string; folder?: boolean }) {
  const input = useRef<HTMLInputElement>(null);
  function take({ target }: React.ChangeEvent<HTMLInputElement>) {
    if (target.files?.length) void gradeFiles([...target.files]);
    target.value = '';
  }
  return (
    <>
      <Action onClick={() => input.current?.click()}>{label}</Action>
      <input ref={input} type="file" multiple hidden onChange={take} {...(folder && { webkitdirectory: '' })} />
    </>
  );
}

const pickers = (
  <>
    <Picker label="Choose files" />
    <Picker label="Choose a folder" folder />
  </>
);

function Messages() {
  const { failure, unsaved, question, group, activity } = useGrading();
  const hosts = [...new Set(group?.submissions.flatMap(({ hosted }) => (hosted ? new URL(hosted).host : [])))];
  return (
    <>
      {failure && (
        <p className="grading-message" data-tone="error" role="alert">
          {failure}
        </p>
      )}
      {question && (
        <p className="grading-message" role="alert">
          Which column has the {question.role}s?
          {question.options.map(({ number, label }) => (
            <Action key={number} className="button small" onClick={() => question.answer(String(number))}>
              {label}
            </Action>
          ))}
        </p>
      )}
      {hosts.length > 0 && !activity && (
        <p className="grading-message">
          Some links name files at {hosts.join(', ')}. Those sites will see the request, without your cookies.
          <Action className="button small" onClick={fetchHostedFiles}>
            Fetch
          </Action>
        </p>
      )}
      {unsaved && (
        <p className="grading-message">This grading is not saved, so download it before you leave: {unsaved}</p>
      )}
    </>
  );
}

const ifConfirmed = (title: string, text: string, label: string, act: () => unknown) => async () =>
  (await confirmLoss(title, text, label)) && act();

function ClassView() {
  const { project, group, rows, left, activity, running, remark } = useGrading();
  const [filter, setFilter] = useState<(typeof FILTERS)[number]>('All');
  const shown = [...rows.keys()].filter((index) => filter === 'All' || rows[index].verdict !== 'pass');
  const devices = [...new Set(rows.flatMap(({ device }) => device ?? []))];
  const remarks = [
    remark,
    devices.length && `Ran on ${devices.join(' and ')}.`,
    rows.some(({ unverified }) => unverified) && 'TypeScript is editable, so counts and race results are unverified.',
  ];
  return (
    <>
      <div className="grading-head">
        <strong className="ellipsis">{group?.name}</strong>
        <output aria-label="Grading" aria-busy={Boolean(activity)}>
          {activity === 'Grading'
            ? `Grading: ${rows.length - left} of ${rows.length} done. ${running ? `Now: ${running}` : 'Trying your own files first.'}`
            : activity
              ? `${activity}…`
              : summaryOf(rows)}
        </output>
        <Segmented label="Rows" options={FILTERS} value={filter} onChange={setFilter} />
      </div>
      <GradeTable rows={rows} shown={shown} canOpen={(index) => Boolean(group?.submissions[index]?.files)} />
      <p className="muted">{remarks.filter(Boolean).join(' ')}</p>
      <div className="modal-actions">
        {pickers}
        <Action
          onClick={ifConfirmed(
            'Forget this class?',
            'Its submissions and grades are removed from this browser.',
            'Forget',
            forgetClass,
          )}
        >
          Forget
        </Action>
        <span className="muted" />
        {activity === 'Grading' && <Action onClick={stopSideWork}>Stop</Action>}
        {!activity && left > 0 && (
          <Action className="button primary" onClick={resumeGrading}>
            Resume
          </Action>
        )}
        {!activity && !left && (
          <Action
            onClick={ifConfirmed(
              'Grade all again?',
              'Every submission gets a new seed, and these grades are replaced.',
              'Grade again',
              gradeAfresh,
            )}
          >
            Grade again
          </Action>
        )}
        <Action
          className={left ? 'button' : 'button primary'}
          onClick={() => download(`${project.name} grades.csv`, async () => gradesCsv(rows))}
        >
          <Download />
          Download CSV
        </Action>
      </div>
    </>
  );
}

export default function GradingDialog() {
  const { project, group, activity } = useGrading();
  return (
    <Modal
      title={`Grade ${project.name}`}
      description="Each submission's editable files run against all your cases, with a fresh seed. Nothing leaves this computer."
      onClose={() => useGradingShown.setState(false, true)}
    >
      <div className="grading">
        <Messages />
        {group ? (
          <ClassView />
        ) : (
          <div className="grading-target">
            <FileUp />
            <strong>{activity ? `${activity}…` : 'Drop the submissions here'}</strong>
            <p className="muted">
              A CSV of names and links from your course system, or project files: loose, in a folder or in a zip.
            </p>
            <div className="modal-actions">{pickers}</div>
          </div>
        )}
      </div>
    </Modal>
  );
}
