import { ChevronDown, ChevronRight } from 'lucide-react';
import type { Row } from '../../../src/report/debugging';
import { IconButton } from '../../ui/icon-button';
import { lookAt, useDebugger } from './session';

export function Variables({ rows }: { rows: Row[] }) {
  const scopes = Map.groupBy(rows, ({ key }) => key.split(/[: ]/)[0]);
  return (
    <div className="debug-variables">
      {[...scopes].map(([scope, rows]) => (
        <section key={scope} aria-label={scope}>
          <h3>{scope}</h3>
          <ul>
            {rows.map((row) => (
              <Variable key={row.key} row={row} />
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

function Variable({ row: { key, depth, name, type, text, canOpen, isOwn } }: { row: Row }) {
  const { open, across, earlier } = useDebugger();
  const isOpen = open.includes(key);
  return (
    <li style={{ paddingLeft: 10 * depth + (canOpen ? 0 : 16) }} title={type} data-across={key === across}>
      {canOpen && (
        <IconButton
          icon={isOpen ? ChevronDown : ChevronRight}
          label={`Parts of ${name}`}
          aria-expanded={isOpen}
          onClick={() => lookAt({ open: isOpen ? open.filter((other) => other !== key) : [...open, key] })}
        />
      )}
      {isOwn ? (
        <button
          type="button"
          className="debug-name"
          title={`Show ${name}${type ? `: ${type}` : ''} across the workgroup`}
          aria-pressed={key === across}
          onClick={() => lookAt({ across: key === across ? undefined : key })}
        >
          {name}
        </button>
      ) : (
        <span className="debug-name">{name}</span>
      )}{' '}
      <span className="debug-value" title={text} data-changed={(earlier[key] ?? text) !== text}>
        {text}
      </span>
    </li>
  );
}
