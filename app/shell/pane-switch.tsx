import { isAssignment } from '../../src/assignment/names';
import { useWorkspace } from '../state/workspace';
import { Segmented } from '../ui/segmented';

interface Props<Pane> {
  panes: readonly Pane[];
  value: NoInfer<Pane>;
  onChange(pane: NoInfer<Pane>): void;
}

/** Chooses the one pane that a narrow page shows. Nobody would look for an assignment's task under Results. */
export function PaneSwitch<Pane extends string>({ panes, value, onChange }: Props<Pane>) {
  const hasTask = useWorkspace(({ project }) => isAssignment(project.files));
  const labels = panes.map((pane) => (hasTask && pane === 'Results' ? 'Task' : pane));
  return (
    <nav className="pane-switch" aria-label="Panes">
      <Segmented
        label="Pane"
        options={labels}
        value={labels[panes.indexOf(value)]}
        onChange={(label) => onChange(panes[labels.indexOf(label)])}
      />
    </nav>
  );
}
