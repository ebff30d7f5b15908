import { Plus } from 'lucide-react';
import type { ComponentProps } from 'react';
import { DraftInput } from '../../ui/draft-input';

interface NumberProps {
  label: string;
  value: number;
  least?: number;
  most?: number;
  onChange(value: number): void;
}

export function NumberField({ label, value, least = 0, most = Infinity, onChange }: NumberProps) {
  const objectTo = (text: string) => {
    if (!/^(\d+\.?\d*|\.\d+)(e\d+)?$/i.test(text.trim()) || !Number.isFinite(Number(text)))
      return 'Write a number such as 2 or 0.5, without commas.';
    if (Number(text) < least) return `It must be at least ${least}.`;
    return Number(text) > most ? `It must be at most ${most}.` : undefined;
  };
  return (
    <DraftInput
      className="number-field"
      inputMode="decimal"
      aria-label={label}
      value={String(value)}
      objectTo={objectTo}
      onCommit={(text) => onChange(Number(text))}
    />
  );
}

export function Tick({ label, value, onChange }: { label: string; value: boolean; onChange(value: boolean): void }) {
  return (
    <label>
      <input type="checkbox" checked={value} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  );
}

export function AddButton({ children, ...rest }: ComponentProps<'button'>) {
  return (
    <button type="button" className="button small" {...rest}>
      <Plus />
      {children}
    </button>
  );
}
