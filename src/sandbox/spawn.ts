/** Starts a worker on the workers' one script, which it is sent as text. */
import { relayScripts } from './chunks';

/** Helpers are the threads of the judge and of the crew. Busybodies are the crew's background load. */
export type Role = 'judge' | 'gpu' | 'crew' | 'helper' | 'busybody';

const BOOT =
  'onmessage=({data,ports})=>{onmessage=null;(0,eval)(data.code+";kernelpadWorker").start(data.role,data.code,...ports)}';

/** The workers remove the global before user code runs. */
const { Worker } = globalThis;

export function spawn(role: Role, code: string, ports: MessagePort[] = []): Worker {
  // In a sandboxed frame, Chromium gives navigator.gpu only to data: workers, and shared memory and the fine clock
  // only to blob: ones.
  const worker = new Worker(
    role === 'gpu'
      ? `data:text/javascript,${encodeURIComponent(BOOT)}`
      : URL.createObjectURL(new Blob([BOOT], { type: 'text/javascript' })),
  );
  worker.postMessage({ code, role }, [relayScripts(), ...ports]);
  return worker;
}
