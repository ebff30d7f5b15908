import { FlaskConical } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Sample } from '../../src/samples/catalogue';
import { loadSamples, navigate } from '../state/opening';
import { useWorkspace } from '../state/workspace';
import { Section } from './section';

export const useOpenId = (kind: 'sample' | 'saved') =>
  useWorkspace(({ origin }) => (origin?.kind === kind ? origin.id : undefined));

export function SampleList() {
  const [samples, setSamples] = useState<Sample[]>([]);
  const openId = useOpenId('sample');
  useEffect(() => void loadSamples().then(setSamples), []);
  return (
    <Section title="Samples">
      <ul>
        {samples.map(({ id, title, blurb }) => (
          <li key={id} className="row">
            <button
              type="button"
              className="row-main"
              title={blurb}
              aria-current={id === openId}
              onClick={() => navigate(`#sample=${id}`)}
            >
              <FlaskConical />
              <span className="ellipsis">{title}</span>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
