/** Runs kernels on the simulator, at once. As on a device, a fault drops later work and rejects the next wait. */
import { product } from '../../gpu/array';
import type {
  Abilities,
  Argument,
  Extent,
  Memory,
  OwningBackend,
  Range,
  TextureMemory,
  TextureShape,
} from '../../gpu/backend';
import type { PrintLog } from '../../gpu/guard/print-log';
import type { LoadedKernel } from '../../gpu/kernel';
import { fittingWorkgroup, missingFeature, overrideValues, requireBindable, requireKernel } from '../../gpu/rules';
import { textureBytes } from '../../gpu/tap/snapshot';
import { indirectWorkgroups, workgroupsOf } from '../../gpu/tap/tapped-dispatch';
import { Tape, uniformBytes } from '../../gpu/tape';
import type { Demands } from '../../gpu/webgpu/limits';
import type { Constants } from '../../wgsl/reflect';
import type { Shader } from '../../wgsl/shader';
import type { Triple } from '../../wgsl/workgroup';
import { compile } from '../engine/program';
import { numbersFrom } from '../engine/scheduler';
import type { Dispatch, Program } from '../interface';
import { bytesIn, needsWebGpu, SimulatedMemory, SimulatedTexture } from './memory';
import { Meter } from './meter';
import { validate } from './validate';

/** What all users of one simulator share. */
export interface Simulator {
  abilities: Abilities;
  demands: Demands;
  subgroupSize: number;
  loopBudget: number;
}

/** What starting a dispatch costs, in steps. */
const DISPATCH_STEPS = 200;
/** A dispatch of more workgroups runs one in this many first, to see what the rest will cost. */
const TRIAL = 64;

export class SimulatorBackend implements OwningBackend {
  readonly memories = new Set<Memory>();
  readonly #tape = new Tape();
  readonly #meter = new Meter();
  /** By kernel, then by constants. */
  readonly #programs = new Map<LoadedKernel, Map<string, Program>>();
  #fault?: Error;
  #log?: PrintLog;

  constructor(private readonly simulator: Simulator) {}

  get device(): GPUDevice {
    throw needsWebGpu('gpu.device, as well as gpu.sampler,');
  }

  get abilities(): Abilities {
    return this.simulator.abilities;
  }

  progressed(fraction: number): void {
    this.#meter.extrapolate(fraction);
  }

  /** A run is about to start. Its kernels print to `log`. */
  restart(log?: PrintLog): void {
    this.#log = log;
    this.#meter.restart();
    this.#fault = undefined;
  }

  async compile(shader: Shader): Promise<void> {
    if (!missingFeature(shader, this.abilities.features)) validate(shader, this.simulator.subgroupSize);
  }

  allocate(size: number, contents?: Uint8Array): Memory {
    this.simulator.demands.require('maxBufferSize', size, 'This array');
    const memory = new SimulatedMemory(size);
    if (contents) memory.bytes.set(contents);
    this.memories.add(memory);
    return memory;
  }

  release(memory: Memory): void {
    if (!this.#tape.holds(memory) && this.memories.delete(memory)) memory.freed = true;
  }

  write(range: Range, bytes: Uint8Array): void {
    this.#tape.refuse('write');
    bytesIn(range).set(bytes);
  }

  async read(memory: Memory, offset: number, into: Uint8Array): Promise<void> {
    this.#tape.refuse('read');
    into.set(bytesIn({ memory, offset, size: into.length }));
    return this.finish();
  }

  allocateTexture(shape: TextureShape, contents?: Uint8Array): TextureMemory {
    this.simulator.demands.require('maxBufferSize', textureBytes(shape), 'This texture');
    return new SimulatedTexture(shape, contents?.slice() ?? new Uint8Array(textureBytes(shape)));
  }

  readTexture(texture: TextureMemory, into: Uint8Array): Promise<void> {
    into.set((texture as SimulatedTexture).bytes);
    return this.finish();
  }

  clear(range: Range): void {
    this.#tape.issue(() => bytesIn(range).fill(0), [range.memory]);
  }

  copy(from: Range, to: Range): void {
    this.#tape.issue(() => bytesIn(to).set(bytesIn(from)), [from.memory, to.memory]);
  }

  workgroupSize(kernel: LoadedKernel, constants: Constants | undefined): Triple {
    return this.#programOf(kernel, constants).workgroupSize;
  }

  dispatch(kernel: LoadedKernel, constants: Constants | undefined, args: Argument[], extent: Extent): void {
    const program = this.#programOf(kernel, constants);
    requireBindable(kernel, args, this.simulator.demands);
    this.#tape.issueDispatch(this, kernel, args, extent, (kept) => {
      const resources = Object.fromEntries(
        kernel.entry.bindings.map(({ name }, index) => [name, resourceOf(kernel, index, kept[index])]),
      );
      const workgroups =
        'indirect' in extent
          ? indirectWorkgroups(bytesIn(extent.indirect))
          : workgroupsOf(extent, program.workgroupSize);
      const print: Dispatch['print'] = (print, { global: invocation }, numbers) => {
        if (print.kind === 'printf')
          this.#log?.add({ print, place: kernel.shader.locate(print.line), invocation, numbers });
      };
      this.#launch(kernel.name, program, { resources, workgroups, print, loopBudget: this.simulator.loopBudget });
      this.#log?.endDispatch();
    });
  }

  record(calls: () => void) {
    const { replay, memories } = this.#tape.record(calls);
    const metered = (times: number) => {
      const before = this.#meter.spent;
      replay(Math.min(1, times));
      if (times <= 1) return;
      this.#meter.foresee((this.#meter.spent - before) * (times - 1), `${times} replays of this recording`);
      replay(times - 1);
    };
    return { replay: metered, memories };
  }

  flush(): void {}

  async finish(): Promise<void> {
    if (this.#fault) throw this.#fault;
  }

  #launch(name: string, program: Program, dispatch: Dispatch): void {
    const meter = this.#meter;
    const subject = `this dispatch of ${name}`;
    const total = product(dispatch.workgroups);
    meter.charge(DISPATCH_STEPS);
    meter.require(total * product(program.workgroupSize), subject);
    const simulate = (first: number, end: number) => {
      if (this.#fault || first === end) return 0;
      const { fault, coverage } = program.run({ ...dispatch, only: numbersFrom(first, end), maxSteps: meter.left });
      this.#fault = fault;
      meter.charge(coverage.steps);
      if (coverage.stoppedBy === 'steps') meter.require(meter.left + 1, subject);
      return coverage.steps;
    };
    const trial = Math.floor(total / TRIAL);
    meter.foresee(simulate(0, trial) * (TRIAL - 1), subject);
    simulate(trial, total);
  }

  #programOf(kernel: LoadedKernel, constants: Constants = {}): Program {
    const key = JSON.stringify(constants);
    const known = this.#programs.get(kernel)?.get(key);
    if (known) return known;
    const { abilities, demands, subgroupSize } = this.simulator;
    requireKernel(kernel, abilities.features, demands);
    overrideValues(kernel, constants);
    fittingWorkgroup(kernel, constants, demands);
    const program = compile(kernel.shader, kernel.name, { constants: { ...constants }, subgroupSize });
    this.#programs.set(kernel, (this.#programs.get(kernel) ?? new Map()).set(key, program));
    return program;
  }
}

function resourceOf(kernel: LoadedKernel, index: number, arg: Argument): Dispatch['resources'][string] {
  if (arg.kind === 'range') return bytesIn(arg.range);
  if (arg.kind === 'value') return uniformBytes(kernel, index, arg.value);
  if (arg.kind === 'native') throw needsWebGpu(kernel.entry.bindings[index].name);
  return { ...arg.texture.shape, bytes: (arg.texture as SimulatedTexture).bytes };
}
