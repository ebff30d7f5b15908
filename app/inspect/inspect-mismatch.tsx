import { TableProperties } from 'lucide-react';
import type { Problem } from '../../src/report/report';
import { showInspect, useGpuVariants } from './store';

/** Leads from a wrong result of the last run to its values. */
export function InspectMismatch({ mismatch, variant }: Problem) {
  const variants = useGpuVariants();
  if (!mismatch || !variant || !variants.includes(variant)) return null;
  return (
    <div>
      <button
        type="button"
        className="button small"
        onClick={() => showInspect('Buffers', { variant, output: mismatch.output })}
      >
        <TableProperties /> Inspect {mismatch.output}
      </button>
    </div>
  );
}
