import './access.css';
import { useEffect, useState } from 'react';
import { describeTotals, type KernelAccess, type Pattern } from '../../../src/report/access';
import { formatCount } from '../../../src/report/format';
import { useMargins } from '../../code/gutter';
import { sandbox, useRun } from '../../state/run';
import { useWorkspace } from '../../state/workspace';
import { Place } from '../../ui/place';
import { useAnswer, useFinishedRun } from '../answers';
import { DispatchPicker } from '../picker';
import { useInspect, useVariant } from '../store';
import { WarpPicture } from './warp-picture';
import { atLength, isPoor, notesOf, shortly } from './wording';

export default function AccessView() {
  const variant = useVariant();
  const run = useFinishedRun();
  if (!variant || run === undefined)
    return <p className="empty">When a GPU variant has run, its accesses and branches can be modelled.</p>;
  return <Access key={`${run} ${variant}`} variant={variant} />;
}

function Access({ variant }: { variant: string }) {
  const dispatch = useInspect((state) => state.dispatch);
  const { value, problem, isLoading } = useAnswer(dispatch, () => sandbox.inspect('modelDispatch', variant, dispatch));
  const ranFiles = useRun(({ ran }) => ran?.files);
  const isEdited = useWorkspace(({ project }) => project.files !== ranFiles);
  const model = isLoading ? undefined : value;
  useEffect(() => {
    useMargins.setState({ notes: model && !isEdited ? notesOf(model.access.patterns) : undefined });
  }, [model, isEdited]);
  const trouble = problem ?? model?.gap;
  return (
    <>
      <div className="inspect-tools">
        <DispatchPicker />
      </div>
      {trouble && (
        <p className="access-note" role="status">
          {trouble.message} <Place {...trouble} />
        </p>
      )}
      {isEdited && <p className="access-note">This is the code of the last run, before your changes.</p>}
      {model && <Patterns access={model.access} variant={variant} />}
      {isLoading && <p className="empty">Simulating dispatch {dispatch}…</p>}
    </>
  );
}

/** The access that wastes most. */
function worstOf(patterns: Pattern[]): Pattern | undefined {
  const waste = (pattern: Pattern) =>
    pattern.kind === 'branch' ? -1 : pattern.cost - pattern.fewest - Number(pattern.space === 'uniform') / 2;
  return patterns.toSorted((a, b) => waste(b) - waste(a))[0];
}

const keepInView = (row: HTMLElement | null) => {
  const list = row?.closest('.access-table');
  if (row && list && (row.offsetTop < list.scrollTop || row.offsetTop + 20 > list.scrollTop + list.clientHeight))
    list.scrollTop = row.offsetTop - list.clientHeight / 2;
};

function Patterns({ access, variant }: { access: KernelAccess; variant: string }) {
  const { patterns, totals, checkedWorkgroups, workgroups } = access;
  const [id, choose] = useState<string>();
  const chosen = patterns.find((pattern) => pattern.id === id) ?? worstOf(patterns);
  return (
    <div className="access-body">
      <div className="access-table">
        <table aria-label="Access patterns">
          <thead>
            <tr>
              <th>Line</th>
              <th>Access or branch</th>
              <th>Model, per warp</th>
            </tr>
          </thead>
          <tbody>
            {patterns.map((pattern) => (
              <tr key={pattern.id} data-poor={isPoor(pattern)} ref={pattern === chosen ? keepInView : undefined}>
                <td title={`${pattern.file}:${pattern.line}`}>
                  <Place {...pattern}>{pattern.file === access.file ? pattern.line : `↗${pattern.line}`}</Place>
                </td>
                <th scope="row">
                  <button
                    type="button"
                    aria-pressed={pattern === chosen}
                    title={pattern.text}
                    onClick={() => choose(pattern.id)}
                  >
                    <span className="muted">
                      {pattern.kind === 'branch' ? 'branch' : pattern.action.replace(/ .*/, '')}
                    </span>{' '}
                    <code>{pattern.text}</code>
                  </button>
                </th>
                <td>{shortly(pattern)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <p className="muted">
          A model, not a measurement: {describeTotals(totals)}, in {formatCount(checkedWorkgroups)} of{' '}
          {formatCount(workgroups)} workgroups.
        </p>
      </div>
      {chosen && (
        <section className="access-detail" aria-label="Chosen access">
          {chosen.kind === 'access' && <WarpPicture key={chosen.id} pattern={chosen} variant={variant} />}
          <p>
            <code>{chosen.text}</code> {atLength(chosen)}
          </p>
        </section>
      )}
    </div>
  );
}
