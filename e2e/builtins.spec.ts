import { FUNCTIONS } from '../src/wgsl/language/functions';
import { expect, test } from './support';

/** Kernelpad's own, and those of an extension that the test browser lacks. */
const ABSENT = /^(?:printf|assert|atomicStoreM..)$/;
const SHARED = { V: 'vec3f', S: 'f32', vecN: 'vec3', matCxC: 'mat3x3', matCxR: 'mat2x3', matRxC: 'mat3x2' };
const MEANINGS = [
  { ...SHARED, F: 'f32', I: 'i32', N: 'f32', A: 'u32', T: 'f32', format: 'r32float' },
  { ...SHARED, F: 'vec2f', I: 'vec2i', N: 'vec2i', A: 'i32', T: 'i32', format: 'r32sint' },
];

/** A function that calls the builtin with exactly the signature's types, and its resources. */
function call(name, { parameters, result }, meaning, id) {
  const concrete = (type) => type.replace(/\w+/g, (word) => meaning[word] ?? word);
  const globals = [];
  const values = parameters.map((parameter, i) => {
    const [label, type] = concrete(parameter).split(': ');
    const [, space, pointee] = /^ptr<(\w+), (.*?)(?:, read_write)?>$/.exec(type) ?? [];
    const slot = '@group(0) @binding(0) var';
    const isHandle = /^(?:texture|sampler)/.test(type);
    const keyword = { storage: `${slot}<storage, read_write>`, workgroup: 'var<workgroup>' }[space];
    if (/^(?:lane|channel|delta|mask)$/.test(label)) return `${type}(1)`;
    globals.push(`${keyword ?? (isHandle ? slot : 'var<private>')} v${id}_${i}: ${pointee ?? type};`);
    return `${space ? '&' : ''}v${id}_${i}`;
  });
  const type = concrete(result.slice(' -> '.length));
  const cast = meaning.N === 'f32' ? 'f32' : 'vec2f';
  const text = `${name === 'bitcast' ? `bitcast<${cast}>` : name}(${values})`;
  const members = type.startsWith('{') && type.match(/\w+/g).map((member) => `_ = r.${member};`);
  const typed = `let r: ${name === 'bitcast' ? cast : type} = ${text};`;
  return `${globals.join(' ')} fn call${id}() { ${members ? `let r = ${text}; ${members.join(' ')}` : type ? typed : `${text};`} }`;
}

test("the compiler takes every builtin's signatures as the editor shows them", async ({ session }) => {
  const present = [...FUNCTIONS].filter(([name]) => !ABSENT.test(name));
  const shaders = [...new Set(present.map(([, { signatures }]) => signatures))].map((signatures) => {
    let id = 0;
    const family = present.filter(([, each]) => each.signatures === signatures);
    const calls = family.flatMap(([name]) =>
      signatures.flatMap((signature) => MEANINGS.map((meaning) => call(name, signature, meaning, id++))),
    );
    const quiet = 'diagnostic(off, derivative_uniformity); diagnostic(off, subgroup_uniformity);';
    return ['enable subgroups;', quiet, ...calls].join('\n');
  });
  const errors = await session.page.evaluate(async (shaders) => {
    const adapter = await navigator.gpu.requestAdapter();
    const device = await adapter.requestDevice({ requiredFeatures: ['subgroups'] });
    const found = [];
    for (const code of shaders) {
      const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
      const errors = messages.filter(({ type }) => type === 'error');
      found.push(...errors.map(({ lineNum, message }) => `${code.split('\n')[lineNum - 1]}\n${message}`));
    }
    device.destroy();
    return found;
  }, shaders);
  expect(shaders.length).toBeGreaterThan(40);
  expect(errors).toEqual([]);
});
