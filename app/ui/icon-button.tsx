import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import { keepFocus } from './keep-focus';

export function IconButton({
  icon: Icon,
  label,
  ...rest
}: { icon: LucideIcon; label: string } & ComponentProps<'button'>) {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} ref={keepFocus} {...rest}>
      <Icon />
    </button>
  );
}
