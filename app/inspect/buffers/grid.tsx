/** The table. It holds only the cells in view, and asks for others as it scrolls. */
import { Fragment, type KeyboardEvent, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { elementCount } from '../../../src/report/sheet';
import { axisOf, clampTo, firstAt, offsetOf, revealing, useSize } from './scrolling';
import { type FormProps, useSheet, WORDS } from './source';

const ROW_PX = 20;
const CHARACTER_PX = 7.2;
const CELL_PX = 112;
const LONE_CELL_PX = 170;

export function Grid({ source, info, cursor, move }: FormProps) {
  const { shape, fields, width, other } = info;
  const length = elementCount(shape) * fields;
  const pair = other && (width === 1 || other.kind !== 'changed') ? WORDS[other.kind] : undefined;
  const longestName = shape.length
    ? shape.join(', ').length
    : Math.max(8, ...info.fieldNames.map((name) => name.length));
  const namePx = 22 + CHARACTER_PX * Math.max(5, Math.min(28, longestName));
  const scroller = useRef<HTMLDivElement>(null);
  const [size, watchSize] = useSize();
  const cellPx = width === 1 ? Math.min(LONE_CELL_PX, (size.width - namePx) / (pair ? 2 : 1)) : CELL_PX;
  const down = axisOf(length / width, ROW_PX, size.height - ROW_PX);
  const across = axisOf(width, cellPx * (pair ? 2 : 1), size.width - namePx);
  const [wanted, setFirst] = useState({ row: 0, column: 0 });
  const [row, column] = [clampTo(down, wanted.row), clampTo(across, wanted.column)];
  const area = { row, column, rows: down.visible + 1, columns: across.visible + 1 };
  const { value: shown, problem } = useSheet(source, 'cells', area);

  useLayoutEffect(() => watchSize(scroller.current), [watchSize]);

  // The view follows the cursor when that moves, but may scroll away from it.
  useLayoutEffect(() => {
    if (!size.height) return;
    setFirst({
      row: revealing(down, row, Math.floor(cursor / width)),
      column: revealing(across, column, cursor % width),
    });
  }, [cursor, size.height > 0]);

  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    if (firstAt(down, element.scrollTop, row) !== row) element.scrollTop = offsetOf(down, row);
    if (firstAt(across, element.scrollLeft, column) !== column) element.scrollLeft = offsetOf(across, column);
  });

  // Left to the browser, one notch of the wheel would pass thousands of rows.
  const wheelRest = useRef(0);
  useEffect(() => {
    const element = scroller.current as HTMLElement;
    const turn = (event: WheelEvent) => {
      if (!down.isCompressed || event.ctrlKey || event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY))
        return;
      event.preventDefault();
      wheelRest.current += event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? ROW_PX : 1);
      const rows = Math.trunc(wheelRest.current);
      wheelRest.current -= rows;
      setFirst((first) => ({ ...first, row: clampTo(down, first.row + rows) }));
    };
    element.addEventListener('wheel', turn, { passive: false });
    return () => element.removeEventListener('wheel', turn);
  });

  function press(event: KeyboardEvent) {
    const page = down.visible * width;
    const steps = {
      ArrowUp: -width,
      ArrowDown: width,
      ArrowLeft: -1,
      ArrowRight: 1,
      PageUp: -page,
      PageDown: page,
      Home: -length,
      End: length,
    };
    const step = steps[event.key as keyof typeof steps];
    if (!step) return;
    event.preventDefault();
    move(Math.max(0, Math.min(length - 1, cursor + step)));
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot be this scroller
    <div
      ref={scroller}
      className="sheet-grid"
      role="group"
      aria-label="Values. The arrow keys move the cursor."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and takes keys
      tabIndex={0}
      onKeyDown={press}
      onScroll={({ currentTarget: { scrollTop, scrollLeft } }) =>
        setFirst({ row: firstAt(down, scrollTop, row), column: firstAt(across, scrollLeft, column) })
      }
    >
      <div style={{ width: size.width + across.travel, height: size.height + down.travel }}>
        <div className="sheet-window" style={size}>
          {problem && <p className="empty">{problem.message}</p>}
          {shown && (
            <table aria-label="Values" style={{ width: namePx + shown.columnNames.length * cellPx * (pair ? 2 : 1) }}>
              <thead>
                <tr>
                  <th style={{ width: namePx }}>{shape.length ? 'Index' : 'Name'}</th>
                  {shown.columnNames.map((name) => (
                    <Fragment key={name}>
                      <th title={name}>{name || (pair?.own ?? 'Value')}</th>
                      {pair && <th>{pair.other}</th>}
                    </Fragment>
                  ))}
                </tr>
              </thead>
              <tbody>
                {shown.rows.map(({ name, cells }, y) => (
                  <tr key={name}>
                    <th scope="row">{name}</th>
                    {cells.map(({ text, other: beside, isMarked }, x) => {
                      const position = (shown.row + y) * width + shown.column + x;
                      const choose = () => move(position);
                      return (
                        <Fragment key={position}>
                          <td data-marked={isMarked} aria-current={position === cursor} onPointerDown={choose}>
                            {text}
                          </td>
                          {pair && (
                            <td className="muted" onPointerDown={choose}>
                              {beside}
                            </td>
                          )}
                        </Fragment>
                      );
                    })}
                  </tr>
                ))}
              </tbody>
            </table>
          )}
        </div>
      </div>
    </div>
  );
}
