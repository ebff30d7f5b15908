import { useState } from 'react';
import { encodeHostedLink } from '../../src/project/hosted';
import { messageOf } from '../state/notices';
import { addressOf, LinkField } from './link-field';

function linkFor(typed: string): { link?: string; objection?: string } {
  try {
    return typed.trim() ? { link: addressOf(encodeHostedLink(typed)) } : {};
  } catch (error) {
    return { objection: messageOf(error) };
  }
}

export function HostedLink() {
  const [typed, setTyped] = useState('');
  const { link, objection } = linkFor(typed);
  return (
    <section className="hosted-link">
      <h3>A short link to it</h3>
      <p className="muted">Put the file in a gist or on your own site, and paste its address here.</p>
      <input
        type="text"
        aria-label="Address of the file"
        placeholder="https://"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      {objection && <p className="objection">{objection}</p>}
      {link && <LinkField link={link} label="Short link" />}
    </section>
  );
}
