import { type ReactNode, useEffect } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { useCheck } from './store';

interface Props {
  name: string;
  children: ReactNode;
  bar: ReactNode;
  results: ReactNode;
}

const BAR_HEIGHT = 47;

/** Something to read or fill in, above a bar whose results get their room at the first check. */
export function Split({ name, children, bar, results }: Props) {
  const lower = usePanelRef();
  const running = useCheck((check) => Boolean(check.running));
  useEffect(() => {
    if (running && (lower.current?.getSize().asPercentage ?? 100) < 25) lower.current?.resize('48%');
  }, [lower, running]);
  return (
    <Group orientation="vertical">
      <Panel minSize={60}>
        <div className="task">{children}</div>
      </Panel>
      <Separator className="splitter" aria-label={`Resize the results of ${name}`} />
      <Panel panelRef={lower} defaultSize={BAR_HEIGHT} minSize={BAR_HEIGHT} groupResizeBehavior="preserve-pixel-size">
        <section className="check" aria-label={name}>
          <div className="check-bar">{bar}</div>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to reach it to scroll it */}
          <div className="check-results" tabIndex={0}>
            {results}
          </div>
        </section>
      </Panel>
    </Group>
  );
}
