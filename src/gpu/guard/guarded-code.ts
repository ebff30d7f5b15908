/** Rewrites each WGSL text that reaches the device, and turns a fault in it back into a message. */
import type { Invocation } from '../../report/invocation';
import { CompileError, type Place } from '../../wgsl/errors';
import { guard, hasCollectives, type Site } from '../../wgsl/guard';
import { type FaultStore, GUARD_GROUP } from '../../wgsl/guard/record';
import { lineAt } from '../../wgsl/parse';
import { checkableCode, printError } from '../../wgsl/print/plain';
import { storageBufferCount } from '../../wgsl/reflect';
import { type Shader, shaderFromSource } from '../../wgsl/shader';
import type { KernelpadError } from '../errors';
import { unobserved } from '../intercept';
import { RecentCache } from '../recent-cache';
import { compileQuietly, firstError, plainText } from '../webgpu/compile';
import type { ShaderObserver } from '../webgpu/programs';
import { endlessLoop, outOfBounds, outsideTexture } from './faults';
import { failedAssertion, type PrintSite } from './print-log';
import type { Fault } from './record';

export interface Rewritten {
  module: GPUShaderModule;
  store: FaultStore;
  firstSite: number;
  sites: Site[];
  locate(line: number): Place | undefined;
  localCounters: boolean;
  usesGuardGroup(entryName: string | undefined): boolean;
  /** Why it cannot run. */
  error: Promise<CompileError | undefined>;
}

/** Finds WGSL that was written inside a script. */
export type InlineLocator = (code: string, line: number) => Place | undefined;

/** A call's values, from the words in which the kernel left them. */
export function numbersOf({ values }: PrintSite, bits: Uint32Array): number[] {
  const floats = new Float32Array(bits.buffer, bits.byteOffset, bits.length);
  return values
    .flatMap(({ scalar, columns, rows }) => Array<string>(columns * rows).fill(scalar))
    .map((scalar, i) => (scalar[0] === 'f' ? floats[i] : scalar === 'i32' ? bits[i] | 0 : bits[i]));
}

export class GuardedCode implements ShaderObserver {
  readonly #rewritten = new RecentCache<Rewritten>(512);
  #nextSite = 1;
  locateInline: InlineLocator = () => undefined;

  constructor(
    private readonly device: GPUDevice,
    readonly loopBudget: number,
  ) {}

  /** With time to ask the compiler, tries the guard that stops soonest first. */
  async prepare(shader: Shader): Promise<void> {
    let rewritten = this.#rewritten.peek(shader.code) ?? this.#rewrite(shader, shader.locate, false);
    if (!rewritten.localCounters && (await rewritten.error)) rewritten = this.#rewrite(shader, shader.locate, true);
    this.#rewritten.get(shader.code, () => rewritten).locate = shader.locate;
    const error = await rewritten.error;
    if (error) throw error;
  }

  derive(code: string, from: Shader): void {
    const localCounters = this.#rewritten.peek(from.code)?.localCounters ?? hasCollectives(from.module);
    this.#rewritten.get(code, () => this.#rewrite(shaderFromSource(from.file, code), from.locate, localCounters));
  }

  /** For code that must be compiled at once. */
  of(code: string): Rewritten {
    return this.#rewritten.get(code, () => {
      // Done now, so that the first timed repeat finds it ready.
      plainText(code);
      const shader = shaderFromSource('', code);
      return this.#rewrite(shader, (line) => this.locateInline(code, line), hasCollectives(shader.module));
    });
  }

  siteOf(number: number): { site?: Site; place?: Place } {
    const source = [...this.#rewritten.values()].find(({ firstSite, sites }) => sites[number - firstSite]);
    const site = source?.sites[number - source.firstSite];
    return { site, place: site && source.locate(site.line) };
  }

  explain({ site: number, index, length, x, y, z, values }: Fault): KernelpadError {
    const { site, place } = this.siteOf(number);
    const id: Invocation = [x, y, z];
    if (site?.kind === 'assert')
      return failedAssertion({ print: site, place, invocation: id, numbers: numbersOf(site, values) });
    const used = site && 'signed' in site && site.signed ? index | 0 : index;
    if (site?.kind === 'texel') return outsideTexture(id, site.texture, site.axis, used, length, place);
    if (site?.kind === 'index') return outOfBounds(id, site.array, used, length, place);
    return endlessLoop(id, index, this.loopBudget, place);
  }

  #rewrite(shader: Shader, locate: Rewritten['locate'], localCounters: boolean): Rewritten {
    const { device, loopBudget } = this;
    const isFull = shader.entryPoints.some(
      (entry) => storageBufferCount(entry) >= device.limits.maxStorageBuffersPerShaderStage,
    );
    const store = isFull ? 'texture' : 'buffer';
    const firstSite = this.#nextSite;
    const [unparsed] = shader.module.ast.diagnostics;
    // What the parser skipped would run unguarded, so such code is replaced by some that cannot compile.
    const misprint = printError(shader, locate);
    const { code, sites } =
      unparsed || misprint
        ? { code: '!', sites: [] }
        : guard(shader.module, { loopBudget, store, localCounters, firstSite });
    this.#nextSite += sites.length;

    const compile = (text: string) => unobserved(() => compileQuietly(device, { code: text, label: shader.file }));
    const module = compile(code);
    const error = firstError(module, locate).then(async (ours) => {
      if (!ours || misprint) return misprint;
      const place = unparsed ? locate(lineAt(shader.code, unparsed.start)) : ours.file ? (ours as Place) : undefined;
      const reason = unparsed?.message ?? ours.message.split('\n')[0];
      const unguardable = new CompileError(
        `Kernelpad cannot add its loop and bounds checks here, so it will not run this code: ${reason}`,
        place,
      );
      return (await firstError(compile(checkableCode(shader.module)), locate, shader.code)) ?? unguardable;
    });
    const usesGuardGroup = (entryName: string | undefined) =>
      shader.entryPoints.some(
        ({ name, bindings }) => name === (entryName ?? name) && bindings.some(({ group }) => group === GUARD_GROUP),
      );
    return { module, usesGuardGroup, store, firstSite, sites, locate, localCounters, error };
  }
}
