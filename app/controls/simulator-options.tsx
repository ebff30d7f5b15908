import { useId } from 'react';
import { DEFAULT_SUBGROUP_SIZE, SUBGROUP_SIZES } from '../../src/report/request';
import { useAdapter } from '../state/adapter';
import { describe } from '../state/run';
import { useSimulation } from '../state/simulation';
import { Field } from './field';

export function SimulatorOptions() {
  const [deviceId, widthId] = [useId(), useId()];
  const { simulator, subgroupSize = DEFAULT_SUBGROUP_SIZE } = useSimulation();
  const noWebGpu = useAdapter(({ known, adapter }) => known && !adapter);
  return (
    <>
      <Field id={deviceId} label="Run on" help="The simulator runs kernels on the CPU: small sizes, and no GPU times.">
        <select
          id={deviceId}
          value={simulator || noWebGpu ? 'Simulator' : 'WebGPU'}
          onChange={({ target }) => {
            useSimulation.setState({ simulator: target.value === 'Simulator' });
            // The preset goes with the device.
            void describe();
          }}
        >
          <option disabled={noWebGpu}>WebGPU</option>
          <option>Simulator</option>
        </select>
      </Field>
      <Field id={widthId} label="Subgroup" help="Invocations in a subgroup, on the simulator and in race checks.">
        <select
          id={widthId}
          value={subgroupSize}
          onChange={({ target }) => useSimulation.setState({ subgroupSize: Number(target.value) })}
        >
          {SUBGROUP_SIZES.map((size) => (
            <option key={size}>{size}</option>
          ))}
        </select>
      </Field>
    </>
  );
}
