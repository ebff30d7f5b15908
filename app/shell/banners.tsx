import { Info, TriangleAlert, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { embedding } from '../mode';
import { useAdapter } from '../state/adapter';
import { downloadProject } from '../state/downloads';
import { dismiss, type Notice, useNotices } from '../state/notices';
import { retrySaving, useSaving } from '../state/saving';
import { useWorkspace } from '../state/workspace';
import { IconButton } from '../ui/icon-button';
import { howToGetGpu, whyNoWebGpu } from './webgpu-help';

export function Banners() {
  const notices = useNotices();
  const noWebGpu = useAdapter(({ known, adapter }) => known && !adapter);
  const [wasTold, setWasTold] = useState(false);
  const failure = useSaving((saving) => saving.failure ?? saving.dataFailure);
  // Many browsers give an iframe no storage, which matters only to a reader who edits.
  const owned = useWorkspace((workspace) => workspace.owned);
  return (
    <section aria-label="Notices">
      {noWebGpu && !wasTold && (
        <Banner tone="warn">
          <p>
            <strong>Kernels run on the simulator here,</strong> at small sizes and without GPU times. {whyNoWebGpu()}{' '}
            {howToGetGpu()}
          </p>
          <IconButton icon={X} label="Dismiss" onClick={() => setWasTold(true)} />
        </Banner>
      )}
      {failure && (owned || !embedding) && (
        <Banner tone="error">
          <p>
            <strong>Your work is not being saved.</strong> This browser's storage is blocked or full ({failure}).
          </p>
          <button type="button" className="button" onClick={() => downloadProject()}>
            Download the project
          </button>
          <button type="button" className="button" onClick={retrySaving}>
            Try again
          </button>
        </Banner>
      )}
      {notices.map(({ topic, tone, text, action }) => (
        <Banner key={topic} tone={tone}>
          <p>{text}</p>
          {action && (
            <button
              type="button"
              className="button small"
              onClick={() => {
                dismiss(topic);
                action.act();
              }}
            >
              {action.label}
            </button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(topic)} />
        </Banner>
      ))}
    </section>
  );
}

function Banner({ tone, children }: { tone: Notice['tone']; children: ReactNode }) {
  return (
    <div className="banner" data-tone={tone} role="alert">
      {tone === 'info' ? <Info /> : <TriangleAlert />}
      {children}
    </div>
  );
}
