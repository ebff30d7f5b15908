/** Stores the app for use without a network, and offers a newer release without ever forcing it. */
import { notify } from '../state/notices';
import { save } from '../state/saving';
import { useWorkspace } from '../state/workspace';

function offer(registration: ServiceWorkerRegistration, text = 'A new version of Kernelpad is ready.'): void {
  const { waiting, active } = registration;
  if (waiting && active) notify('update', text, 'info', { label: 'Reload to update', act: () => update(registration) });
}

async function update(registration: ServiceWorkerRegistration): Promise<void> {
  await save();
  const { waiting } = registration;
  if (!waiting) return location.reload();
  const { port1, port2 } = new MessageChannel();
  const reload = () => waiting.state === 'activated' && location.reload();
  waiting.addEventListener('statechange', reload);
  port1.onmessage = ({ data: accepted }) => {
    if (accepted) return;
    waiting.removeEventListener('statechange', reload);
    offer(registration, "To update, first close Kernelpad's other tabs: they are still running this version.");
  };
  waiting.postMessage('update', [port2]);
}

export async function startOffline(): Promise<void> {
  // Private windows and plain http refuse it, and the app then works as any site does.
  const registration = await navigator.serviceWorker?.register('service-worker.js').catch(() => undefined);
  if (!registration) return;
  const watch = () => registration.installing?.addEventListener('statechange', () => offer(registration));
  registration.addEventListener('updatefound', watch);
  watch();
  offer(registration);
  // Opening a project clears the notices.
  useWorkspace.subscribe((now, before) => now.opening !== before.opening && offer(registration));
  document.addEventListener('visibilitychange', () => document.hidden || registration.update().catch(() => {}));
}
