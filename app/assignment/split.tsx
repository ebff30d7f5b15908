import { type ReactNode, useEffect, useRef } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { useCheck } from './store';

interface Props {
  name: string;
  children: ReactNode;
  bar: ReactNode;
  results: ReactNode;
}

const BAR_HEIGHT = 47;
const MOST_PERCENT = 48;

/** Something to read or fill in, above a bar whose results take the room that they need at each check. */
export function Split({ name, children, bar, results }: Props) {
  const lower = usePanelRef();
  const content = useRef<HTMLDivElement>(null);
  const isDragged = useRef(false);
  useEffect(
    () =>
      useCheck.subscribe(({ running }, before) => {
        if (!running && !before.running) return;
        requestAnimationFrame(() => {
          if (!lower.current || !content.current) return;
          const { inPixels, asPercentage } = lower.current.getSize();
          if (isDragged.current && inPixels > 2 * BAR_HEIGHT) return;
          const wanted = Math.min(BAR_HEIGHT + content.current.offsetHeight, (inPixels * MOST_PERCENT) / asPercentage);
          // It shrinks only at the end, so that the Check button does not jump at each press.
          if (wanted > inPixels || !running) lower.current.resize(wanted);
        });
      }),
    [lower],
  );
  return (
    <Group orientation="vertical">
      <Panel minSize={60}>
        <div className="task">{children}</div>
      </Panel>
      <Separator
        onFocus={() => {
          isDragged.current = true;
        }}
        className="splitter"
        aria-label={`Resize the results of ${name}`}
      />
      <Panel panelRef={lower} defaultSize={BAR_HEIGHT} minSize={BAR_HEIGHT} groupResizeBehavior="preserve-pixel-size">
        <section className="check" aria-label={name}>
          <div className="check-bar">{bar}</div>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to reach it to scroll it */}
          <div className="check-results" tabIndex={0}>
            <div ref={content}>{results}</div>
          </div>
        </section>
      </Panel>
    </Group>
  );
}
