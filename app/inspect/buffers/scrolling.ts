/** Scrolling by whole rows and columns, through more of them than a browser can lay out. */
import { useCallback, useState } from 'react';

/** Firefox ignores a height above 17.9 million pixels, and Chromium clamps at 33.5, less when zoomed in. */
const LONGEST_PX = 2 ** 21;

export interface Axis {
  /** The greatest index that can come first. */
  last: number;
  /** How far the scroll bar goes. */
  travel: number;
  /** A pixel of the scroll bar stands for more than a pixel of cells. */
  isCompressed: boolean;
  visible: number;
}

export function axisOf(total: number, cellPx: number, roomPx: number): Axis {
  const visible = Math.max(1, Math.floor(roomPx / cellPx));
  const last = Math.max(0, total - visible);
  return { last, visible, travel: Math.min(last * cellPx, LONGEST_PX), isCompressed: last * cellPx > LONGEST_PX };
}

export const offsetOf = ({ last, travel }: Axis, first: number) => (last ? (first / last) * travel : 0);

export const clampTo = ({ last }: Axis, first: number) => Math.max(0, Math.min(last, first));

/** Where the bar shows `first` as well as it can, that stays. */
export function firstAt(axis: Axis, offset: number, first: number): number {
  if (Math.abs(offset - offsetOf(axis, first)) <= 1) return first;
  return offset >= axis.travel - 1 ? axis.last : clampTo(axis, Math.round((offset / axis.travel) * axis.last));
}

/** Moves no further than it takes to show `index`, unless that is far off: then it goes to the middle. */
export function revealing(axis: Axis, first: number, index: number): number {
  const nearest = Math.min(index, Math.max(first, index - axis.visible + 1));
  return clampTo(axis, Math.abs(nearest - first) > axis.visible ? index - ((axis.visible - 1) >> 1) : nearest);
}

/** An element's inner size, and the ref that watches it. */
export function useSize() {
  const [size, setSize] = useState({ width: 0, height: 0 });
  const watch = useCallback((element: HTMLElement | null) => {
    if (!element) return;
    const observer = new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [size, watch] as const;
}
