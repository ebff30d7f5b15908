/** One array as a table or a heat map, with a cursor that both share. */
import { ChevronDown, ChevronUp } from 'lucide-react';
import { useEffect, useState } from 'react';
import { create } from 'zustand';
import { formatCount } from '../../../src/report/format';
import { elementCount, parseIndex, type SheetInfo } from '../../../src/report/sheet';
import { DraftInput } from '../../ui/draft-input';
import { IconButton } from '../../ui/icon-button';
import { Segmented } from '../../ui/segmented';
import { useAnswer } from '../answers';
import { useInspect } from '../store';
import { Grid } from './grid';
import { HeatMapView } from './heat-map-view';
import { ask, type Source, useSheet, WORDS } from './source';

const FORMS = ['Table', 'Heat map'] as const;

const useForm = create<(typeof FORMS)[number]>(() => 'Table');

/** The cursor of each array outlives a step to the next dispatch, and the next run. */
const cursors = new Map<string, number>();

export function SheetView({ source }: { source: Source }) {
  // The last array stays in view, with the source that it came from, until the next is ready.
  const { value, problem, isLoading } = useAnswer(source, async () => {
    const reply = await ask(source, 'info');
    return 'value' in reply ? { value: { source, info: reply.value } } : reply;
  });
  if (!value) return <p className="empty">{problem?.message ?? 'Reading…'}</p>;
  const { info, source: shown } = value;
  const name = 'output' in shown ? `output ${shown.output}` : (info.parts?.shown ?? shown.binding);
  const identity = JSON.stringify([name, info.shape, info.fields]);
  return (
    <div className="sheet" aria-busy={isLoading} inert={isLoading} data-comparison={info.other?.kind}>
      <Shown key={identity} identity={identity} {...value} />
    </div>
  );
}

function Shown({ source, info, identity }: { source: Source; info: SheetInfo; identity: string }) {
  const { shape, fields, other, parts, type, note } = info;
  const count = elementCount(shape);
  const form = useForm();
  const [cursor, setCursor] = useState(cursors.get(identity) ?? 0);
  const words = other && WORDS[other.kind];

  function move(position: number) {
    cursors.set(identity, position);
    setCursor(position);
  }

  async function seek(from: number, step: 1 | -1) {
    const reply = await ask(source, 'seek', from, step);
    if ('value' in reply && reply.value !== undefined) move(reply.value);
  }

  // A wrong output opens at its first mismatch.
  useEffect(() => {
    if (other?.kind === 'mismatch' && other.marked) void seek(-1, 1);
  }, []);

  if (!count) return <p className="empty">This array has no elements.</p>;
  const isMap = form === 'Heat map' && shape.length > 0;
  return (
    <>
      <div className="inspect-tools">
        {parts && (
          <select
            aria-label="Member"
            value={parts.shown}
            onChange={({ target }) => useInspect.setState({ part: target.value })}
          >
            {parts.names.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
        {shape.length > 0 && (
          <>
            <Segmented
              label="Form"
              options={FORMS}
              value={form}
              onChange={(chosen) => useForm.setState(chosen, true)}
            />
            <DraftInput
              aria-label="Go to index"
              placeholder="Go to index"
              size={11}
              value=""
              objectTo={(text) => {
                const element = parseIndex(text, shape);
                return typeof element === 'string' ? element : undefined;
              }}
              onCommit={(text) => move(Number(parseIndex(text, shape)) * fields + (cursor % fields))}
            />
          </>
        )}
        {other && words && (
          <span className="inspect-field sheet-marks" data-any={other.marked > 0}>
            {other.marked ? formatCount(other.marked) : 'No'} {other.marked === 1 ? words.one : words.many}
            <IconButton
              icon={ChevronUp}
              label={`Previous ${words.one}`}
              disabled={!other.marked}
              onClick={() => seek(cursor, -1)}
            />
            <IconButton
              icon={ChevronDown}
              label={`Next ${words.one}`}
              disabled={!other.marked}
              onClick={() => seek(cursor, 1)}
            />
          </span>
        )}
      </div>
      {isMap ? <HeatMapView {...{ source, info, cursor, move }} /> : <Grid {...{ source, info, cursor, move }} />}
      <div className="sheet-status">
        <AtCursor {...{ source, info, cursor }} />
        <span className="muted">
          {type}
          {shape.length > 0 && ` · ${shape.map(formatCount).join(' × ')}`}
        </span>
        {note && <p className="muted">{note}</p>}
      </div>
    </>
  );
}

function AtCursor({ source, info: { other }, cursor }: { source: Source; info: SheetInfo; cursor: number }) {
  const cell = useSheet(source, 'at', cursor).value;
  const beside =
    other && cell && (cell.isMarked || other.kind !== 'changed') && `, ${WORDS[other.kind].beside} ${cell.other}`;
  return <output aria-label="At the cursor">{cell && `${cell.name} = ${cell.text}${beside || ''}`}</output>;
}
