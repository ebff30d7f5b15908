/** Everyone whose results are at hand. */
import { useMemo } from 'react';
import type { Project } from '../../src/project';
import { labelled, type Person, READER } from '../../src/project/results/compare';
import { codeMark, dataMark, type Results } from '../../src/project/shared';
import { adapterLabel } from '../../src/report/adapter';
import { useOthers } from '../state/others';
import { useWorkspace } from '../state/workspace';

export function useOtherPeople(part: 'report' | 'sweep') {
  const others = useOthers();
  return useMemo(() => labelled(others).filter((other) => other[part]), [others, part]);
}

export const asReader = (ran: Project, results: Pick<Results, 'report' | 'sweep'>): Person => ({
  label: READER,
  code: codeMark(ran.files),
  data: dataMark(ran),
  ...results,
});

export function useCodeMark(): string {
  const files = useWorkspace(({ project }) => project.files);
  return useMemo(() => codeMark(files), [files]);
}

export function deviceOf({ report, sweep }: Results): string {
  const { adapter, browser } = report ?? sweep ?? {};
  const device = adapter ? adapterLabel(adapter) : 'no GPU';
  return browser ? `${device}, ${browser}` : device;
}

/** A report from the command line does not say which code it ran. */
export const stalenessOf = ({ code }: Results, current: string) =>
  code === current ? undefined : code ? 'Stale: the code differs' : 'Code unknown';
