import { FlaskConical, LayoutGrid } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Sample } from '../../src/samples/catalogue';
import { showGallery } from '../mode';
import { loadSamples, navigate } from '../state/opening';
import { useWorkspace } from '../state/workspace';
import { Section } from './section';

export const useOpenId = (kind: 'sample' | 'saved') =>
  useWorkspace(({ origin }) => (origin?.kind === kind ? origin.id : undefined));

/** The list has these and the open one. The gallery has them all. */
const LISTED = ['saxpy', 'marching-cubes', 'k-means'];

export function SampleList() {
  const [samples, setSamples] = useState<Sample[]>([]);
  const openId = useOpenId('sample');
  useEffect(() => void loadSamples().then(setSamples), []);
  const listed = [...new Set([...LISTED, openId])].flatMap((id) => samples.filter((sample) => sample.id === id));
  return (
    <Section title="Samples">
      <ul>
        <li className="row">
          <button type="button" className="row-main" aria-haspopup="dialog" onClick={() => showGallery(true)}>
            <LayoutGrid />
            <span className="ellipsis">Gallery of all samples</span>
          </button>
        </li>
        {listed.map(({ id, title, blurb }) => (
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
