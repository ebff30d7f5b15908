import { Check, Copy } from 'lucide-react';
import { useRef, useState } from 'react';
import { formatCount } from '../../src/report/format';

const CHAT_LIMIT = 2000;

/** Without the query, which holds the author's mode of the page. */
export const addressOf = (fragment: string) => location.origin + location.pathname + fragment;

export function LinkField({ link, label: name = 'Link' }: { link: string; label?: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<{ link: string; label: string }>();
  const label = outcome?.link === link ? outcome.label : 'Copy link';
  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setOutcome({ link, label: 'Copied' });
    } catch {
      setOutcome({ link, label: 'Copy it by hand' });
    }
  }
  return (
    <div className="share-link">
      <input
        ref={field}
        type="text"
        readOnly
        aria-label={name}
        value={link}
        onFocus={({ target }) => target.select()}
      />
      <button type="button" className="button primary" onClick={copy} aria-live="polite">
        {label === 'Copied' ? <Check /> : <Copy />}
        {label}
      </button>
      <p className="muted">
        {formatCount(link.length)} characters.
        {link.length > CHAT_LIMIT &&
          ` Some chat programs cut links at ${formatCount(CHAT_LIMIT)}; there, send the file.`}
      </p>
    </div>
  );
}
