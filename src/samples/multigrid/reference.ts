/** A cube of `side` points along each edge, where `b` is the charge times the square of their spacing. */
export type Poisson = { side: number; cycles: number; b: Float32Array };

type Field = Float32Array | Float64Array;

/** b + (the six neighbours of u) - 6 u. */
const residual = (u: Field, b: Field, side: number, i: number) =>
  b[i] + u[i - 1] + u[i + 1] + u[i - side] + u[i + side] + u[i - side * side] + u[i + side * side] - 6 * u[i];

/** Calls `visit` with the place of each inner row's point at x = 0. */
function eachRow(side: number, visit: (row: number, y: number, z: number) => void): void {
  for (let z = 1; z < side - 1; z++) for (let y = 1; y < side - 1; y++) visit((z * side + y) * side, y, z);
}

function smooth(u: Field, b: Field, side: number): void {
  for (const colour of [0, 1, 0, 1]) {
    eachRow(side, (row, y, z) => {
      for (let i = row + 2 - ((y + z + colour) & 1); i < row + side - 1; i += 2) u[i] += residual(u, b, side, i) / 6;
    });
  }
}

function cycle(u: Field, b: Field, side: number): void {
  smooth(u, b, side);
  if (side === 3) return;
  const half = (side + 1) / 2;
  const [error, coarse] = [new Float64Array(half ** 3), new Float64Array(half ** 3)];
  // Of the 26 points around a coarse one, only the 12 diagonal ones are of the colour that has a residual.
  const diagonals = [side + 1, side - 1, side * side + 1, side * side - 1, side * side + side, side * side - side];
  eachRow(half, (row, y, z) => {
    for (let x = 1, i = 2 * ((z * side + y) * side + 1); x < half - 1; x++, i += 2) {
      coarse[row + x] = residual(u, b, side, i) / 2;
      for (const step of diagonals)
        coarse[row + x] += (residual(u, b, side, i - step) + residual(u, b, side, i + step)) / 8;
    }
  });
  cycle(error, coarse, half);
  eachRow(side, (row, y, z) => {
    for (let corner = 0; corner < 4; corner++) {
      const from = (((z + (corner >> 1)) >> 1) * half + ((y + (corner & 1)) >> 1)) * half;
      for (let x = 1; x < side - 1; x++) u[row + x] += (error[from + (x >> 1)] + error[from + ((x + 1) >> 1)]) / 8;
    }
  });
  smooth(u, b, side);
}

/** The residual's length, against that at the start. */
export function residualLeft(u: Field, { side, b }: Poisson): number {
  let squares = 0;
  eachRow(side, (row) => {
    for (let i = row + 1; i < row + side - 1; i++) squares += residual(u, b, side, i) ** 2;
  });
  return Math.sqrt(squares / b.reduce((sum, charge) => sum + charge ** 2, 0));
}

export function solve({ side, cycles, b }: Poisson): Float32Array {
  const [u, wide] = [new Float64Array(b.length), new Float64Array(b)];
  for (let count = 0; count < cycles; count++) cycle(u, wide, side);
  return new Float32Array(u);
}
