/**
 * Starts workers on their one script, which they are sent as text. Only the frame does: the GPU's worker could give
 * its own no shared memory, and in Firefox 153 `new Worker` inside a worker now and then never returns.
 */
import type { Thread } from '../experiment/threads/letters';
import { relayScripts } from './chunks';

/** Helpers are the threads of the judge and of the crew. Busybodies are the crew's background load. */
const ON_REQUEST = ['crew', 'helper', 'busybody'] as const;
export type Role = 'judge' | 'gpu' | (typeof ON_REQUEST)[number];

const BOOT =
  'onmessage=({data,ports})=>{onmessage=null;(0,eval)(data.code+";kernelpadWorker").start(data.role,...ports)}';

/** In the frame. The worker answers on `port`. Gives a function that ends it, and those that it asked for. */
export function spawn(role: Role, code: string, port: MessagePort): () => void {
  // In a sandboxed frame, Chromium gives navigator.gpu only to data: workers, and shared memory and the fine clock
  // only to blob: ones.
  const worker = new Worker(
    role === 'gpu'
      ? `data:text/javascript,${encodeURIComponent(BOOT)}`
      : URL.createObjectURL(new Blob([BOOT], { type: 'text/javascript' })),
  );
  const children = new Map<unknown, () => void>();
  worker.onmessage = ({ data, ports: [wanted] }) => {
    children.get(data?.id)?.();
    children.delete(data?.id);
    if (wanted && ON_REQUEST.includes(data?.role)) children.set(data.id, spawn(data.role, code, wanted));
  };
  worker.postMessage({ code, role }, [relayScripts(), port]);
  return () => {
    worker.terminate();
    for (const end of children.values()) end();
  };
}

let requests = 0;

/** In a worker. */
export function requestWorker(role: (typeof ON_REQUEST)[number]): Thread {
  const { port1, port2 } = new MessageChannel();
  const id = ++requests;
  postMessage({ id, role }, { transfer: [port2] });
  function terminate(): void {
    port1.close();
    postMessage({ id });
  }
  return Object.assign(port1, { terminate });
}
