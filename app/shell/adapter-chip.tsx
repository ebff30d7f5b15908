import { Cpu, Gpu } from 'lucide-react';
import { useState } from 'react';
import { useAdapter } from '../state/adapter';
import { useRun } from '../state/run';
import { useSimulation } from '../state/simulation';
import { Modal } from '../ui/modal';
import { howToGetGpu, whyNoWebGpu } from './webgpu-help';

export function AdapterChip() {
  const { known, adapter: found } = useAdapter();
  const ranOn = useRun(({ report }) => report?.adapter);
  const chosen = useSimulation(({ simulator }) => simulator);
  const [open, setOpen] = useState(false);
  if (!known) return null;

  // Until the next run, the chip says what the results came from.
  const adapter = ranOn ?? (chosen ? undefined : found);
  const simulates = !adapter || Boolean(adapter.simulator);
  const isGpu = adapter && !adapter.software;
  const Icon = isGpu ? Gpu : Cpu;
  const label = simulates ? 'Simulator' : isGpu ? adapter.name : 'Software adapter';
  const description = simulates
    ? "Kernelpad's simulator runs your kernels on the CPU, at small sizes. Results are checked, but there are no GPU times."
    : isGpu
      ? 'Your kernels run on this GPU.'
      : `${adapter.name} imitates a GPU on your CPU. Results are right, but its times say nothing about a real GPU.`;
  const advice = !found
    ? `${whyNoWebGpu()} ${howToGetGpu()}`
    : simulates
      ? 'To go back to WebGPU, change “Run on” under Run options, and run again.'
      : howToGetGpu();
  return (
    <>
      <button type="button" className="adapter" data-warn={!isGpu} title={label} onClick={() => setOpen(true)}>
        <Icon />
        <span>{label}</span>
      </button>
      {open && (
        <Modal title={label} description={description} onClose={() => setOpen(false)}>
          {!isGpu && <p>{advice}</p>}
          {adapter && (
            <section>
              <h3>Features</h3>
              <ul className="tags">
                {adapter.features.map((feature) => (
                  <li key={feature}>{feature}</li>
                ))}
              </ul>
            </section>
          )}
        </Modal>
      )}
    </>
  );
}
