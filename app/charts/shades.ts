/** From pale yellow to deep blue, ever darker, so that the order shows without colour too. */
export const SHADES = [
  [252, 246, 189],
  [134, 205, 176],
  [48, 132, 178],
  [30, 48, 122],
];

/** For a share from 0 to 1. */
export function shadeAt(share: number): number[] {
  const place = share * (SHADES.length - 1);
  const [from, to] = [SHADES[Math.floor(place)], SHADES[Math.ceil(place)]];
  return from.map((value, i) => Math.round(value + (to[i] - value) * (place % 1)));
}
