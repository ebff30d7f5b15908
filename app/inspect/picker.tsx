/** The fields that choose what to inspect. A view puts those that it needs in an `.inspect-tools` row. */
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { formatCount } from '../../src/report/format';
import { INVOCATION_HELP, parseInvocation } from '../../src/report/invocation';
import { parseIndex } from '../../src/report/sheet';
import { DraftInput } from '../ui/draft-input';
import { IconButton } from '../ui/icon-button';
import { Place } from '../ui/place';
import { useDispatches } from './dispatches';
import { useGpuVariants, useInspect, useVariant } from './store';

export function VariantPicker() {
  const variants = useGpuVariants();
  const variant = useVariant();
  if (variants.length < 2) return null;
  return (
    <label>
      Variant
      <select value={variant} onChange={({ target }) => useInspect.setState({ variant: target.value, dispatch: 0 })}>
        {variants.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  );
}

/** Steps through the dispatches, takes a number, or goes to a kernel's first call. */
export function DispatchPicker({ label = 'Dispatch' }) {
  const index = useInspect((state) => state.dispatch);
  const { list, current } = useDispatches();
  if (!list?.total) return null;
  const last = list.total - 1;
  const choose = (dispatch: number) => useInspect.setState({ dispatch });
  const indexIn = (text: string) => parseIndex(text, [list.total]);
  const kernel = list.kernels.findLast(
    ({ name, file, first }) => name === current?.kernel && file === current.file && first <= index,
  );
  return (
    <span className="inspect-field dispatch-picker">
      {label}
      <IconButton icon={ChevronLeft} label="Previous dispatch" disabled={!index} onClick={() => choose(index - 1)} />
      <DraftInput
        aria-label="Dispatch"
        style={{ width: `${String(last).length + 3}ch` }}
        value={String(index)}
        objectTo={(text) => (typeof indexIn(text) === 'string' ? `They are numbered from 0 to ${last}.` : undefined)}
        onCommit={(text) => choose(Number(indexIn(text)))}
      />
      <IconButton
        icon={ChevronRight}
        label="Next dispatch"
        disabled={index >= last}
        onClick={() => choose(index + 1)}
      />
      <span>of 0–{formatCount(last)}</span>
      <select aria-label="Kernel" value={kernel?.first ?? ''} onChange={({ target }) => choose(Number(target.value))}>
        {!kernel && <option value="">…</option>}
        {list.kernels.map(({ name, first, calls }) => (
          <option key={first} value={first}>
            {name}
            {calls > 1 && ` (${formatCount(calls)} calls)`}
          </option>
        ))}
      </select>
      <Place {...current?.issuedAt} />
    </span>
  );
}

export function InvocationPicker() {
  const invocation = useInspect((state) => state.invocation);
  return (
    <span className="inspect-field">
      Invocation
      <DraftInput
        aria-label="Invocation"
        size={9}
        value={invocation.join(', ')}
        objectTo={(text) => (parseInvocation(text) ? undefined : INVOCATION_HELP)}
        onCommit={(text) => useInspect.setState({ invocation: parseInvocation(text) })}
      />
    </span>
  );
}
