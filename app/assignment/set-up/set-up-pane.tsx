import './set-up.css';
import { ClipboardCheck, Link2, ListChecks, X } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import {
  type Assignment,
  type Case,
  editableFiles,
  experimentFiles,
  LONGEST_TIME_LIMIT,
  MOST_CASES,
  pointsOf,
  solutionName,
} from '../../../src/assignment';
import { counted } from '../../../src/report/format';
import { openGrading } from '../../grading/entry';
import { offerUndo } from '../../state/notices';
import { useRun } from '../../state/run';
import { goTo, openTab, README, sortedNames, useWorkspace, writeFile } from '../../state/workspace';
import { IconButton } from '../../ui/icon-button';
import { verify } from '../checking';
import { Split } from '../split';
import { CaseForm } from './case-form';
import { changeAssignment, newCase, openSolution, replaced, restoreCase, setEditable } from './edits';
import { AddButton, NumberField, Tick } from './fields';
import { Verification, VerifyResults } from './verification';

const ShareDialog = lazy(() => import('../../share/share-dialog'));

type Props = { assignment: Assignment };

export default function SetUpPane({ assignment }: Props) {
  const [sharing, setSharing] = useState(false);
  const bar = (
    <>
      <button type="button" className="button primary" onClick={verify}>
        <ListChecks />
        Verify
      </button>
      <Verification />
      <button type="button" className="button" onClick={() => setSharing(true)}>
        <Link2 />
        Give out
      </button>
      <button type="button" className="button" onClick={openGrading}>
        <ClipboardCheck />
        Grade
      </button>
    </>
  );
  return (
    <Split name="Verify" bar={bar} results={<VerifyResults cases={assignment.cases} />}>
      <div className="set-up">
        <FilesForm assignment={assignment} />
        <CasesForm assignment={assignment} />
        <HintsForm assignment={assignment} />
        <RulesForm assignment={assignment} />
      </div>
      <Suspense>{sharing && <ShareDialog onClose={() => setSharing(false)} />}</Suspense>
    </Split>
  );
}

function FilesForm({ assignment }: Props) {
  const { name: title, files } = useWorkspace(({ project }) => project);
  const editable = editableFiles(files, assignment);
  const names = sortedNames(experimentFiles(files));
  const code = ['.wgsl', '.ts'].flatMap((ending) => names.filter((name) => name.endsWith(ending)));
  function openTask() {
    if (!(README in files)) writeFile(README, `# ${title}\n`);
    goTo({ file: README });
  }
  return (
    <section aria-label="Editable files">
      <div className="section-head">
        <h2>Files that students edit</h2>
        <button type="button" className="button small" onClick={openTask}>
          Write the task
        </button>
      </div>
      <p className="muted">Take out of each starter what students are to write. Its solution stays with you.</p>
      <div className="editable-files">
        {code.map((name) => (
          <div key={name} className="form-row">
            <Tick label={name} value={editable.includes(name)} onChange={(value) => setEditable(name, value)} />
            {editable.includes(name) && (
              <>
                <button type="button" className="place" aria-label={`Starter of ${name}`} onClick={() => openTab(name)}>
                  starter
                </button>
                <button
                  type="button"
                  className="place"
                  aria-label={`Solution of ${name}`}
                  onClick={() => openSolution(name)}
                >
                  {solutionName(name) in files ? 'solution' : 'add a solution'}
                </button>
              </>
            )}
          </div>
        ))}
      </div>
      {editable.some((name) => name.endsWith('.ts')) && (
        <p className="muted">With editable TypeScript, counts and race results are marked unverified.</p>
      )}
    </section>
  );
}

function CasesForm({ assignment: { cases } }: Props) {
  function change(index: number, next?: Case) {
    changeAssignment({ cases: replaced(cases, index, next) });
    if (!next) offerUndo(`Removed ${cases[index].name}.`, () => restoreCase(index, cases[index]));
  }
  return (
    <section aria-label="Cases">
      <div className="section-head">
        <h2>Cases, worth {counted(pointsOf(cases), 'point')}</h2>
        <AddButton
          disabled={cases.length >= MOST_CASES}
          onClick={() => changeAssignment({ cases: [...cases, newCase(cases)] })}
        >
          Case
        </AddButton>
      </div>
      {cases.map((each, i) => (
        <CaseForm key={i} value={each} onChange={(next) => change(i, next)} />
      ))}
    </section>
  );
}

function HintsForm({ assignment: { hints } }: Props) {
  const change = (index: number, text?: string) => changeAssignment({ hints: replaced(hints, index, text) });
  return (
    <section aria-label="Hints">
      <div className="section-head">
        <h2>Hints</h2>
        <AddButton onClick={() => changeAssignment({ hints: [...hints, ''] })}>Hint</AddButton>
      </div>
      {hints.map((hint, i) => (
        <div key={i} className="form-row">
          <textarea
            className="grows"
            aria-label={`Hint ${i + 1}`}
            value={hint}
            onChange={({ target }) => change(i, target.value)}
          />
          <IconButton icon={X} label={`Remove hint ${i + 1}`} onClick={() => change(i)} />
        </div>
      ))}
    </section>
  );
}

function RulesForm({ assignment: { variant, timeLimit, checkRaces, defaultLimits } }: Props) {
  const declared = useRun((run) => run.description?.variants);
  const onGpu = declared?.flatMap(({ name, device }) => (device === 'gpu' ? name : [])) ?? [];
  return (
    <section aria-label="Rules">
      <div className="section-head">
        <h2>Rules</h2>
      </div>
      {(variant || onGpu.length > 1) && (
        <label>
          Check
          <select
            value={variant ?? ''}
            onChange={({ target }) => changeAssignment({ variant: target.value || undefined })}
          >
            <option value="">every GPU variant</option>
            {[...new Set([...onGpu, ...(variant ? [variant] : [])])].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      )}
      <Tick
        label="A race fails a case"
        value={checkRaces}
        onChange={(checkRaces) => changeAssignment({ checkRaces })}
      />
      <Tick
        label="Allow only the limits and features that every GPU has"
        value={defaultLimits}
        onChange={(defaultLimits) => changeAssignment({ defaultLimits })}
      />
      <div className="form-row">
        <NumberField
          label="Time limit"
          value={timeLimit}
          least={1}
          most={LONGEST_TIME_LIMIT}
          onChange={(timeLimit) => changeAssignment({ timeLimit })}
        />
        seconds for each case
      </div>
    </section>
  );
}
