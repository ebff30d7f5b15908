/** The TypeScript declarations of a `.wgsl` file, for the editor and the type checker alike. */
import { denseScalar, type Layout, type Scalar, soleScalar } from './layout';
import { functionsOf } from './operators/fragment';
import type { EntryPoint, Resource } from './reflect';
import { arrayNameOf } from './scalars';
import { loadShader, type Shader } from './shader';

const hostArray = (scalar: Scalar) => arrayNameOf(scalar === 'f16' ? 'f32' : scalar);

/** What can be written to a value of this layout. */
function valueType(layout: Layout): string {
  if (layout.kind === 'scalar') return 'number';
  if (layout.kind === 'struct') return layout.name;
  if (layout.kind === 'vector') return '$.Components';
  const scalar = soleScalar(layout);
  const flat = layout.kind === 'matrix' ? ' | $.Components' : scalar ? ` | $.Flat<${hostArray(scalar)}>` : '';
  return `readonly (${valueType(layout.element)})[]${flat}`;
}

/** A struct's type is also what `read()` gives, so a list of structs in it must be indexable. */
const memberType = (layout: Layout) =>
  layout.kind === 'array' && layout.element.kind === 'struct' ? `readonly ${layout.element.name}[]` : valueType(layout);

function resourceType(resource: Resource): string {
  if (resource.kind === 'sampler') return 'GPUSampler';
  if (resource.kind === 'texture') return '$.GpuTexture | GPUTexture | GPUTextureView';
  const { layout } = resource;
  const element = layout.kind === 'array' ? layout.element : layout;
  const scalar = soleScalar(layout);
  const types = [valueType(layout), 'ArrayBuffer', 'GPUBuffer'];
  if (element.kind === 'struct') types.push(`$.GpuArray<${element.name}[]>`);
  if (scalar) types.push(`$.GpuArray<${hostArray(scalar)}>`);
  if (layout.kind === 'array' && denseScalar(element) === 'u32') types.push('$.Flat<$.Packed>', '$.GpuArray<$.Packed>');
  return types.join(' | ');
}

function kernelDeclaration(shader: Shader, entry: EntryPoint): string {
  const bindings = shader.bindings.map((binding) => {
    const { name, resource } = binding;
    const doc =
      resource.kind === 'buffer' ? `  /** \`var<${resource.space}> ${name}: ${resource.layout.name}\` */\n` : '';
    return `${doc}  ${name}${entry.bindings.includes(binding) ? '' : '?'}: ${resourceType(resource)};\n`;
  });
  const overrides = shader.overrides.map(({ name, scalar }) => `${name}?: ${scalar === 'bool' ? 'boolean' : 'number'}`);
  const constants = overrides.length ? `{ ${overrides.join('; ')} }` : 'Record<string, never>';
  return `export declare const ${entry.name}: $.Kernel<{\n${bindings.join('')}}, ${constants}>;`;
}

function functionDeclaration({ name, header, result }: ReturnType<typeof functionsOf>[number]): string {
  const scalar = result && soleScalar(result);
  const data = result?.kind === 'struct' ? `${result.name}[]` : scalar ? hostArray(scalar) : 'unknown';
  return `/** \`${header}\` */\nexport declare const ${name}: $.WgslFunction<${data}>;`;
}

/** Throws a `CompileError` where the file's imports cannot be linked. */
export function declarations(files: Record<string, string>, file: string): string {
  const shader = loadShader(files, file);
  const structs = shader.structs.map(({ name, members }) => {
    const fields = members.map((member) => `  ${member.name}: ${memberType(member.layout)};\n`).join('');
    return `export interface ${name} {\n${fields}}\nexport declare const ${name}: $.StructType<${name}>;`;
  });
  return [
    "import type * as $ from 'kernelpad';",
    ...structs,
    ...Object.entries(shader.constants).map(([name, value]) => `export declare const ${name}: ${typeof value};`),
    ...shader.entryPoints.map((entry) => kernelDeclaration(shader, entry)),
    ...functionsOf(shader.module).map(functionDeclaration),
    'export {};\n',
  ].join('\n');
}
