/** The fields that choose what to inspect. A view puts those that it needs in an `.inspect-tools` row. */
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { INVOCATION_HELP, parseInvocation } from '../../src/report/invocation';
import { DraftInput } from '../ui/draft-input';
import { IconButton } from '../ui/icon-button';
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

export function DispatchPicker() {
  const dispatch = useInspect((state) => state.dispatch);
  const choose = (index: number) => useInspect.setState({ dispatch: index });
  return (
    <span className="inspect-field">
      Dispatch
      <IconButton
        icon={ChevronLeft}
        label="Previous dispatch"
        disabled={!dispatch}
        onClick={() => choose(dispatch - 1)}
      />
      {dispatch + 1}
      <IconButton icon={ChevronRight} label="Next dispatch" onClick={() => choose(dispatch + 1)} />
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
