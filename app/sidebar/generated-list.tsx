import { Lock } from 'lucide-react';
import { openTab, useWorkspace } from '../state/workspace';

/** The kernels that the last run wrote for itself, in the order of their first use. */
export function GeneratedList() {
  const generated = useWorkspace((workspace) => workspace.generated);
  const active = useWorkspace((workspace) => workspace.active);
  const names = Object.keys(generated);
  if (!names.length) return null;
  return (
    <details className="generated">
      <summary>Generated WGSL ({names.length})</summary>
      <ul className="file-list">
        {names.map((name) => (
          <li key={name} className="row">
            <button
              type="button"
              className="row-main"
              title={`${name}, read-only`}
              aria-current={name === active}
              onClick={() => openTab(name)}
            >
              <Lock />
              <span className="ellipsis">{name.replace(/^generated\/|\..*/g, '')}</span>
            </button>
          </li>
        ))}
      </ul>
    </details>
  );
}
