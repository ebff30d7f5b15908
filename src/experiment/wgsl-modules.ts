/** What importing a `.wgsl` file gives. */
import { KernelpadError, usage } from '../gpu/errors';
import { kernelsOf } from '../gpu/kernel';
import { LoadedFunction } from '../toolkit/operator';
import { functionsOf } from '../wgsl/operators/fragment';
import { loadShader, type Shader } from '../wgsl/shader';
import { starterFor } from '../wgsl/starter';

export class WgslModules {
  readonly #shaders = new Map<string, Shader>();
  /** The constants that TypeScript has read, as they can change the reference. */
  readonly constantsRead: [file: string, name: string, value: number | boolean][] = [];

  constructor(private readonly files: Record<string, string>) {}

  get imported(): Shader[] {
    return [...this.#shaders.values()];
  }

  shader(file: string): Shader {
    const shader = this.#shaders.get(file) ?? loadShader(this.files, file);
    this.#shaders.set(file, shader);
    return shader;
  }

  exportsOf(file: string): object {
    const shader = this.shader(file);
    const structs = Object.fromEntries(shader.structs.map((struct) => [struct.name, struct]));
    const exports: Record<string, unknown> = { __esModule: true, ...structs, ...kernelsOf(shader) };
    for (const { name } of functionsOf(shader.module)) exports[name] = new LoadedFunction(shader, name);
    for (const [name, value] of Object.entries(shader.constants)) {
      const get = () => {
        this.constantsRead.push([file, name, value]);
        Object.defineProperty(exports, name, { value });
        return value;
      };
      Object.defineProperty(exports, name, { get, enumerable: true, configurable: true });
    }
    // Only a name that is not exported reaches the prototype, so the others cost nothing.
    const missing = new Proxy(
      {},
      {
        get(_, name) {
          if (typeof name === 'symbol' || name === 'then' || name in Object.prototype) return Reflect.get({}, name);
          const names = Object.keys(exports).slice(1).join(', ') || 'nothing';
          throw new KernelpadError('compile', `${file} does not export ${name}. It exports: ${names}.`);
        },
      },
    );
    return Object.setPrototypeOf(exports, missing);
  }

  stillHold(constants: WgslModules['constantsRead']): boolean {
    return constants.every(([file, name, value]) => file in this.files && this.shader(file).constants[name] === value);
  }
}

/** An assignment's starter may have gaps that do not parse. That stops the judge only if it reads from the file. */
export class StarterModules extends WgslModules {
  override exportsOf(file: string): object {
    try {
      return super.exportsOf(file);
    } catch (error) {
      const get = (_: object, name: string | symbol) => {
        if (name !== '__esModule') throw error;
        return true;
      };
      return new Proxy({}, { get });
    }
  }
}

/** Adds a `main.ts` to a lone WGSL file. */
export function withMain(files: Record<string, string>): Record<string, string> {
  if ('main.ts' in files) return files;
  const shaders = Object.keys(files).filter((name) => name.endsWith('.wgsl'));
  if (shaders.length === 1) return { ...files, 'main.ts': starterFor(files, shaders[0]) };
  throw usage('An experiment needs a main.ts, or a single .wgsl file to write one for.');
}
