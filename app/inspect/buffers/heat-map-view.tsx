import { ZoomIn, ZoomOut } from 'lucide-react';
import { type KeyboardEvent, type PointerEvent, useEffect, useRef, useState } from 'react';
import { formatCount } from '../../../src/report/format';
import { coordinatesOf, elementCount, type HeatMap } from '../../../src/report/sheet';
import { SHADES, shadeAt } from '../../charts/shades';
import { IconButton } from '../../ui/icon-button';
import { useSize } from './scrolling';
import { type FormProps, useSheet, WORDS } from './source';

const NOT_FINITE = [128, 128, 128];
const MARK = [229, 40, 50];
/** So few marks each get a ring, as a lone block is easy to miss. */
const MOST_RINGS = 40;
const SMALLEST_RING_PX = 9;

function scaleOf(means: Float64Array): [number, number] {
  const finite = means.filter(Number.isFinite).sort();
  return [finite[0] ?? 0, finite.at(-1) ?? 0];
}

/** The block that holds an element, if the map has it. */
function blockOf({ origin, pitch, size, block, columns }: HeatMap, element: number): number[] {
  const [x, y] = [(element - origin) % pitch, Math.floor((element - origin) / pitch)];
  return x < 0 || y < 0 || x >= size[0] || y >= size[1]
    ? []
    : [Math.floor(y / block[1]) * columns + Math.floor(x / block[0])];
}

function paint(canvas: HTMLCanvasElement, map: HeatMap, showsMarks: boolean, element: number): void {
  const { means, marks, columns } = map;
  const rows = marks.length / columns;
  const [low, high] = scaleOf(means);
  const image = new ImageData(columns, rows);
  means.forEach((mean, at) => {
    const shade = Number.isNaN(mean) ? NOT_FINITE : shadeAt(high > low ? (mean - low) / (high - low) : 0.5);
    image.data.set([...(showsMarks && marks[at] >= 0 ? MARK : shade), 255], 4 * at);
  });
  const blocks = new OffscreenCanvas(columns, rows);
  blocks.getContext('2d')?.putImageData(image, 0, 0);
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.reset();
  context.imageSmoothingEnabled = false;
  context.drawImage(blocks, 0, 0, canvas.width, canvas.height);

  const [width, height] = [canvas.width / columns, canvas.height / rows];
  function ring(at: number, colour: string, lineWidth: number, margin = 0) {
    const [w, h] = [width, height].map(
      (side) => Math.max(side, SMALLEST_RING_PX * devicePixelRatio) + margin * devicePixelRatio,
    );
    Object.assign(context, { strokeStyle: colour, lineWidth: lineWidth * devicePixelRatio });
    context.strokeRect(((at % columns) + 0.5) * width - w / 2, (Math.floor(at / columns) + 0.5) * height - h / 2, w, h);
  }
  const marked = showsMarks ? [...marks.keys()].filter((at) => marks[at] >= 0) : [];
  if (marked.length <= MOST_RINGS) for (const at of marked) ring(at, `rgb(${MARK})`, 2);
  for (const at of blockOf(map, element)) {
    ring(at, 'black', 3, 5);
    ring(at, 'white', 1, 5);
  }
}

export function HeatMapView({ source, info, cursor, move }: FormProps) {
  const { shape, fields, fieldNames, other } = info;
  const [element, field] = [Math.floor(cursor / fields), cursor % fields];
  const [zoom, setZoom] = useState(0);
  const [showsMarks, setShowsMarks] = useState(other?.kind === 'mismatch');
  const { value: map, problem } = useSheet(source, 'heatMap', cursor, zoom);
  const [room, watchRoom] = useSize();
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (map && canvas.current?.width) paint(canvas.current, map, showsMarks, element);
  });
  if (!map) return <p className="empty">{problem?.message ?? 'Drawing…'}</p>;

  const { origin, pitch, size, block, columns, marks, range, notFinite } = map;
  const count = elementCount(shape);
  const moveTo = (to: number) => move(Math.max(0, Math.min(count - 1, to)) * fields + field);
  // A grid keeps its proportions, unless it would be a mere line. A wrapped array has none.
  const ratio = size[0] / size[1];
  const keepsRatio = shape.length > 1 && ratio < 16 && ratio > 1 / 4;
  const width = keepsRatio ? Math.min(room.width, room.height * ratio) : room.width;
  const height = keepsRatio ? width / ratio : room.height;
  const plane = elementCount(shape.slice(-2));

  function point({ nativeEvent: { offsetX, offsetY } }: PointerEvent) {
    const [x, y] = [Math.floor((offsetX / width) * columns), Math.floor((offsetY / height) * (marks.length / columns))];
    const marked = marks[y * columns + x];
    moveTo(showsMarks && marked >= 0 ? marked : origin + y * block[1] * pitch + x * block[0]);
  }

  function press(event: KeyboardEvent) {
    const [across, down] = [block[0], block[1] * pitch];
    const step = { ArrowLeft: -across, ArrowRight: across, ArrowUp: -down, ArrowDown: down }[event.key];
    if (!step) return;
    event.preventDefault();
    moveTo(element + step);
  }

  const ends = [origin, Math.min(count - 1, origin + (size[1] - 1) * pitch + size[0] - 1)];
  const [first, last] = ends.map((at) => `[${coordinatesOf(at, shape).join(', ')}]`);
  const isAveraged = block[0] * block[1] > 1;
  const [low, high] = scaleOf(map.means).map((end) => Number(end.toPrecision(3)));
  return (
    <div className="sheet-map">
      <div ref={watchRoom} className="sheet-canvas">
        <canvas
          ref={canvas}
          width={Math.round(width * devicePixelRatio)}
          height={Math.round(height * devicePixelRatio)}
          style={{ width, height }}
          role="img"
          aria-label="Heat map. The arrow keys move the cursor."
          tabIndex={0}
          onPointerDown={point}
          onKeyDown={press}
        />
      </div>
      <div className="sheet-legend">
        <div>
          <IconButton icon={ZoomOut} label="Zoom out" disabled={!zoom} onClick={() => setZoom(zoom - 1)} />
          <IconButton
            icon={ZoomIn}
            label="Zoom in at the cursor"
            disabled={size[0] * size[1] <= 256}
            onClick={() => setZoom(zoom + 1)}
          />
          {fields > 1 && (
            <select
              aria-label="Field"
              value={field}
              onChange={({ target }) => move(element * fields + Number(target.value))}
            >
              {fieldNames.map((name, index) => (
                <option key={name} value={index}>
                  {name}
                </option>
              ))}
            </select>
          )}
          {other && (
            <label>
              <input type="checkbox" checked={showsMarks} onChange={({ target }) => setShowsMarks(target.checked)} />
              {WORDS[other.kind].many} in red
            </label>
          )}
        </div>
        {count > plane && (
          <label>
            Slice
            <input
              type="range"
              max={count / plane - 1}
              value={Math.floor(element / plane)}
              onChange={({ target }) => moveTo(Number(target.value) * plane + (element % plane))}
            />
          </label>
        )}
        <div>
          {low}
          <span
            className="sheet-ramp"
            style={{ background: `linear-gradient(to right, ${SHADES.map((shade) => `rgb(${shade})`)})` }}
          />
          {high}
        </div>
        <p className="muted">
          {first} to {last}
          {shape.length < 2 && `, ${formatCount(pitch)} a row`}.
          {isAveraged &&
            ` Means of ${shape.length < 2 ? formatCount(block[0]) : block.join(' × ')}${range ? `; values go from ${range[0]} to ${range[1]}` : ''}.`}
          {notFinite > 0 && ` Grey: ${formatCount(notFinite)} NaN or infinite.`}
        </p>
      </div>
    </div>
  );
}
