/** selftest.html: tells a student whether their browser works, without loading the editor. */
import '@fontsource-variable/inter/index.css';
import '../styles/theme.css';
import '../styles/base.css';
import './self-test.css';
import '../sandbox-scripts';
import '../theme';
import { Check, CircleDashed, TriangleAlert, X } from 'lucide-react';
import { createRoot } from 'react-dom/client';
import { create } from 'zustand';
import { version } from '../../package.json';
import { CopyField } from '../share/link-field';
import { type Finding, PROBES } from './probes';

const LOOKS = {
  works: { icon: Check, headline: 'This browser is ready.' },
  limited: { icon: TriangleAlert, headline: 'This browser will do for assignments, with the limits below.' },
  broken: { icon: X, headline: 'This browser cannot run Kernelpad.' },
  testing: { icon: CircleDashed, headline: 'Testing…' },
};

const useFindings = create<Record<string, Finding | undefined>>(() => ({}));

function SelfTest() {
  const findings = useFindings();
  const rows = Object.keys(PROBES).map((name) => ({ name, state: 'testing' as const, ...findings[name] }));
  const worst = (['testing', 'broken', 'limited'] as const).find((state) => rows.some((row) => row.state === state));
  const { headline } = LOOKS[worst ?? 'works'];
  const lines = rows.map(({ name, state, text }) => `${name}: ${state}. ${text}`);
  return (
    <main className="self-test">
      <h1>
        <img src="./icon.svg" alt="" />
        Kernelpad self-test
      </h1>
      <output data-state={worst ?? 'works'}>{headline}</output>
      <ul>
        {rows.map(({ name, state, text, remedy }) => {
          const Icon = LOOKS[state].icon;
          return (
            <li key={name} data-state={state}>
              <Icon role="img" aria-hidden={false} aria-label={state} />
              <h2>{name}</h2>
              <p>{text}</p>
              {remedy && <p className="muted">To mend it: {remedy}</p>}
            </li>
          );
        })}
      </ul>
      {worst !== 'testing' && (
        <CopyField
          name="Result"
          noun="result"
          text={[`Kernelpad ${version}: ${headline}`, ...lines, navigator.userAgent].join(' | ')}
        >
          Paste it into a message to your teacher. This page sends nothing. <a href="./">Open Kernelpad</a>
        </CopyField>
      )}
    </main>
  );
}

async function probeAll(): Promise<void> {
  for (const [name, probe] of Object.entries(PROBES)) useFindings.setState({ [name]: await probe() });
}

createRoot(document.getElementById('root') as HTMLElement).render(<SelfTest />);
void probeAll();
