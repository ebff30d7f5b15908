import './embed.css';
import { useState } from 'react';
import { isAssignment } from '../../src/assignment/names';
import { CopyField, LOCAL_ONLY } from '../share/link-field';
import type { Offer } from '../share/offer';
import { useWorkspace } from '../state/workspace';
import { Segmented } from '../ui/segmented';

const LAYOUTS = { 'Code and results': 'embed', 'Results only': 'embed=results' };
type Layout = keyof typeof LAYOUTS;

function snippetFor(link: string, query: string, title: string): string {
  const frame = document.createElement('iframe');
  const attributes = {
    src: link.replace('#', `?${query}#`),
    title: `${title} in Kernelpad`,
    width: '100%',
    height: '560',
    style: 'box-sizing: border-box; border: 1px solid #8886; border-radius: 8px',
    allow: 'fullscreen; clipboard-write',
    loading: 'lazy',
  };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}

export function EmbedWay({ project, extras, link, refusal, includeResults }: Offer) {
  const [layout, setLayout] = useState<Layout>('Code and results');
  const [large, setLarge] = useState(false);
  const active = useWorkspace((workspace) => workspace.active);
  if (!link) return <p className="objection">{refusal}</p>;
  // Students need the code, and start in the file that they edit, whichever the teacher has open.
  const hasTask = isAssignment(project.files);
  const query = [
    LAYOUTS[layout],
    layout !== 'Results only' && !hasTask && `file=${encodeURIComponent(active)}`,
    large && 'present',
  ];
  const remarks = [
    'Paste this into a course page or a slide.',
    layout === 'Results only' && !extras.results && 'Without your results, it is empty until the reader presses Run.',
    LOCAL_ONLY,
  ];
  return (
    <>
      <div className="embed-options">
        {!hasTask && (
          <Segmented
            label="What it shows"
            options={Object.keys(LAYOUTS) as Layout[]}
            value={layout}
            onChange={(chosen) => {
              setLayout(chosen);
              if (chosen === 'Results only') includeResults();
            }}
          />
        )}
        <label>
          <input type="checkbox" checked={large} onChange={({ target }) => setLarge(target.checked)} />
          Large type
        </label>
      </div>
      <CopyField name="Snippet" noun="snippet" text={snippetFor(link, query.filter(Boolean).join('&'), project.name)}>
        {remarks.filter(Boolean).join(' ')}
      </CopyField>
    </>
  );
}
