/** A run's last state as a file, from which another run can go on. It lists only the cells that have lava. */
import { DataError, type DataFile, readJson } from 'kernelpad';
import { AT_START, LAVA, type State, type Terrain, type Totals } from './model';

type SavedCell = [
  row: number,
  column: number,
  molten: number,
  solid: number,
  kelvin: number,
  east: number,
  north: number,
];
type Saved = Totals & { cellSize: number; cells: SavedCell[] };

export function saveState(state: State, { columns, cellSize }: Terrain): string {
  const { steps, seconds, dt, emitted, lost, molten, solid, temperature, momentum } = state;
  const saved: Saved = { steps, seconds, dt, emitted, lost, cellSize, cells: [] };
  molten.forEach((height, cell) => {
    if (height + solid[cell] === 0) return;
    const [row, column] = [Math.floor(cell / columns), cell % columns];
    saved.cells.push([row, column, height, solid[cell], temperature[cell], momentum[2 * cell], momentum[2 * cell + 1]]);
  });
  return JSON.stringify(saved);
}

const fitsF32 = (value: unknown) => typeof value === 'number' && Number.isFinite(Math.fround(value));

function isSavedCell(cell: unknown): boolean {
  if (!Array.isArray(cell) || cell.length !== 7 || !cell.every(fitsF32)) return false;
  const [row, column, molten, solid, kelvin] = cell;
  const hot = kelvin >= LAVA.solidTemperature && kelvin <= LAVA.ventTemperature + 0.01;
  return Number.isInteger(row) && Number.isInteger(column) && solid >= 0 && (molten === 0 || (molten > 0 && hot));
}

function isSaved(value: unknown): value is Saved {
  const saved = Object(value);
  const hasTotals = [...Object.keys(AT_START), 'cellSize'].every(
    (name) => Number.isFinite(saved[name]) && saved[name] >= 0,
  );
  return hasTotals && Array.isArray(saved.cells) && saved.cells.every(isSavedCell);
}

export function loadState(file: DataFile, { rows, columns, cellSize, sinks }: Terrain): State {
  const refusal = (complaint: string) => new DataError(`${file.name} ${complaint}`, { file: file.name });
  const saved = readJson(file);
  if (!isSaved(saved)) throw refusal('is not a state.json that this sample saved.');
  if (saved.cellSize !== cellSize) throw refusal(`is of another terrain, with cells of ${saved.cellSize} m.`);

  const { steps, seconds, dt, emitted, lost } = saved;
  const [molten, solid, temperature, momentum] = [1, 1, 1, 2].map((each) => new Float32Array(rows * columns * each));
  for (const [row, column, height, rock, kelvin, east, north] of saved.cells) {
    const cell = row * columns + column;
    if (column < 0 || column >= columns || sinks[cell] !== 0) {
      throw refusal(
        `is of another terrain: it has lava at row ${row}, column ${column}, where this one can have none.`,
      );
    }
    [molten[cell], solid[cell], temperature[cell]] = [height, rock, kelvin];
    momentum.set([east, north], 2 * cell);
  }
  return { steps, seconds, dt, emitted, lost, molten, solid, temperature, momentum };
}
