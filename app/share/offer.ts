/** What there is to share of the open project. */
import type { Project } from '../../src/project';
import { codeMark, dataMark, type Extras, type Results } from '../../src/project/shared';
import type { Report } from '../../src/report/report';
import { coarsen } from '../../src/report/timeline';
import { sameRun } from '../state/outcome';
import { useRun } from '../state/run';
import { useWorkspace } from '../state/workspace';
import { useSweeps } from '../sweep/state';

/** What each way of sharing is given. */
export interface Offer {
  project: Project;
  extras: Extras;
  /** The whole address. Absent while it is made, and with a `refusal`. */
  link?: string;
  refusal?: string;
  includeResults(): void;
}

/** About one for every two pixels of a timeline that is not zoomed. */
const MOST_SHARED_EVENTS = 300;

/** Without a preset a weak adapter gets `small`, so the reader is told the preset or the values that the author saw. */
export function withSettingsInForce(): Project {
  const { project, vetted } = useWorkspace.getState();
  const { description } = useRun.getState();
  const preset = project.preset ?? description?.preset;
  if (preset || !vetted || !description?.presets.includes('small')) return { ...project, preset };
  const defaults = Object.entries(description.params).flatMap(([name, spec]) =>
    spec.countsThreads ? [] : [[name, spec.default]],
  );
  return { ...project, params: { ...Object.fromEntries(defaults), ...project.params } };
}

/** A change to the README alone leaves results as good as they were. */
function describesProject(ran: Project | undefined, project: Project): boolean {
  if (!ran || codeMark(ran.files) !== codeMark(project.files)) return false;
  return sameRun({ ...ran, files: project.files }, project);
}

function withShortTimelines(report: Report): Report {
  const variants = report.variants.map(({ profile, ...variant }) => {
    const events = profile?.events && coarsen(profile.events, profile.wallMs, MOST_SHARED_EVENTS);
    return { ...variant, profile: profile && { ...profile, events } };
  });
  return { ...report, variants };
}

/** The last report and sweep, as far as they are of the project as it is now. */
export function ownResults(): Results | undefined {
  const { project } = useWorkspace.getState();
  const { report: last, ran, superseded } = useRun.getState();
  const { sweep: lastSweep, swept } = useSweeps.getState();
  const report = last && !superseded && describesProject(ran, project) ? withShortTimelines(last) : undefined;
  const sweep = lastSweep?.points.length && describesProject(swept, project) ? lastSweep : undefined;
  return report || sweep ? { code: codeMark(project.files), data: dataMark(project), report, sweep } : undefined;
}
