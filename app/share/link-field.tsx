import { Check, Copy } from 'lucide-react';
import { type PropsWithChildren, useRef, useState } from 'react';
import { formatCount } from '../../src/report/format';

const CHAT_LIMIT = 2000;

/** Without the query, which holds the author's mode of the page. */
export const addressOf = (fragment: string) => location.origin + location.pathname + fragment;

/** To be said of any address that is made here. */
export const LOCAL_ONLY =
  /^(localhost|127\.0\.0\.1)$/.test(location.hostname) &&
  'It points at this computer, so others need one made on a hosted Kernelpad.';

export function LinkField({ link, label = 'Link' }: { link: string; label?: string }) {
  return (
    <CopyField name={label} noun="link" text={link}>
      {formatCount(link.length)} characters.
      {link.length > CHAT_LIMIT && ` Some chat programs cut links at ${formatCount(CHAT_LIMIT)}; there, send the file.`}
      {LOCAL_ONLY && ` ${LOCAL_ONLY}`}
    </CopyField>
  );
}

export function CopyField({ name, noun, text, children }: PropsWithChildren<Record<'name' | 'noun' | 'text', string>>) {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<{ text: string; label: string }>();
  const label = outcome?.text === text ? outcome.label : `Copy ${noun}`;
  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, label: 'Copied' });
    } catch {
      setOutcome({ text, label: 'Copy it by hand' });
    }
  }
  return (
    <div className="share-link">
      <input
        ref={field}
        type="text"
        readOnly
        aria-label={name}
        value={text}
        onFocus={({ target }) => target.select()}
      />
      <button type="button" className="button primary" onClick={copy} aria-live="polite">
        {label === 'Copied' ? <Check /> : <Copy />}
        {label}
      </button>
      <p className="muted">{children}</p>
    </div>
  );
}
