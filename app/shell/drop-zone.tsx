import { FileUp } from 'lucide-react';
import { useEffect, useState } from 'react';
import { isTeachers, tookForGrading } from '../grading/entry';
import { useGradingShown } from '../grading/shown';
import { receiveFiles } from '../state/dropping';

/** Takes files dropped anywhere on the page. */
export function DropZone() {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    let depth = 0;
    const on = (type: 'dragenter' | 'dragover' | 'dragleave' | 'drop', handle?: (transfer: DataTransfer) => void) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        handle?.(event.dataTransfer);
        setHovering(depth > 0);
      };
      addEventListener(type, listener, { capture: true, signal: listening.signal });
    };
    on('dragenter', () => depth++);
    on('dragover');
    on('dragleave', () => depth--);
    on('drop', async (transfer) => {
      depth = 0;
      const files = [...transfer.files];
      const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
      if (!(await tookForGrading(files, entries))) await receiveFiles(files);
    });
    return () => listening.abort();
  }, []);

  if (!hovering) return null;
  const usual = `${isTeachers() ? 'submissions, ' : ''}data, a kernel or a project file`;
  return (
    <div className="drop-zone">
      <FileUp />
      <strong>Drop {useGradingShown.getState() ? 'the submissions' : usual}</strong>
      <span className="muted">It stays on this computer.</span>
    </div>
  );
}
