/** Plain explanations of the compiler's common errors, for the editor and for a run's problems. */
import { entryOf, nameObjection } from './words';

const input = (builtin: string) => `Take \`@builtin(${builtin}) id: vec3u\` as a parameter of the kernel.`;
const called = (name: string) => `In WGSL that is \`${name}\`.`;
const NO_64_BITS = 'WGSL has no 64-bit numbers: it has f32, i32 and u32.';

const TYPES: Record<string, string> = {
  float: 'f32',
  int: 'i32',
  uint: 'u32',
  unsigned: 'u32',
  half: 'f16',
  bool: 'bool',
};
for (const n of [2, 3, 4]) {
  for (const [prefix, suffix] of Object.entries({ vec: 'f', float: 'f', ivec: 'i', int: 'i', uvec: 'u', uint: 'u' })) {
    TYPES[prefix + n] = `vec${n}${suffix}`;
  }
  TYPES[`mat${n}`] = `mat${n}x${n}f`;
}

/** Names from CUDA, GLSL and HLSL. */
const FOREIGN: [RegExp, string][] = [
  [/^(?:threadIdx|gl_LocalInvocationID)$/, input('local_invocation_id')],
  [
    /^(?:blockIdx|gl_WorkGroupID)$/,
    `${input('workgroup_id')} The index in the whole grid is \`global_invocation_id\`.`,
  ],
  [/^(?:gridDim|gl_NumWorkGroups)$/, input('num_workgroups')],
  [/^gl_GlobalInvocationID$/, input('global_invocation_id')],
  [
    /^(?:blockDim|gl_WorkGroupSize)$/,
    'Declare `const SIZE = 64;`, and use it both here and in `@workgroup_size(SIZE)`.',
  ],
  [/^(?:barrier|syncthreads|GroupMemoryBarrierWithGroupSync)$/, called('workgroupBarrier()')],
  [/^(?:double|long|size_t|[fiu]64)$/, NO_64_BITS],
  [/^f?modf?$/, 'Use the `%` operator, whose result has the sign of its left side.'],
  [/^lerp$/, called('mix')],
  [/^frac$/, called('fract')],
  [/^(?:rsqrtf?|inversesqrt)$/, called('inverseSqrt')],
  [/^(?:f(abs|min|max)f?|(sqrt|exp|log|pow|sin|cos|tan|floor|ceil|fma)f)$/, called('$1$2')],
  [/^(?:M_)?PI$/, 'Declare it: `const PI = 3.14159265;`.'],
];

/** Syntax from those languages, which the compiler reports only as an unexpected token. */
const HABITS: [RegExp, string][] = [
  [/^\s*import\b/, 'An import is written `import package::file::name;`, above all else in the file.'],
  [/__syncthreads/, called('workgroupBarrier()')],
  [/__shared__|^\s*(?:group)?shared\s+\w/, 'Declare it outside the function: `var<workgroup> tile: array<f32, 64>;`.'],
  [
    /__global__/,
    'A kernel is `@compute @workgroup_size(64) fn name() { ... }`, and its buffers are declared outside it.',
  ],
  [
    /^\s*#/,
    'WGSL has no preprocessor. Write `const N = 4;` for a #define, and `import package::file::name;` for an #include.',
  ],
  [
    /^\s*layout\s*\(/,
    'Write `@workgroup_size(64)` on the kernel, and `@group(0) @binding(0) var<storage> ...` for a buffer.',
  ],
  [
    /^\s*(?:__device__\s+)?(?:void|float|u?int|bool|vec\d)\s+\w+\s*\(/,
    'A function is written `fn name(x: f32) -> f32 { ... }`.',
  ],
  [/['‘“„]/, 'The format of printf, or the message of assert, goes in straight double quotes: "...".'],
  [/\?/, 'WGSL has no `?:`. Write `select(ifFalse, ifTrue, condition)`, or an `if`.'],
  [/^\s*do\b/, 'WGSL has no do-while. Write `loop { ... continuing { break if done; } }`.'],
  [/[=(,*/+-]\s*\((?:[fiu]32|float|u?int)\)/, 'A conversion is written as a call: `f32(value)`.'],
  [
    /\w(?:\+\+|--)\s*[\],*/+-]|=[^;]*\w(?:\+\+|--)|(?:\+\+|--)\w/,
    '`i++` is a statement of its own in WGSL. It has no value, and there is no `++i`.',
  ],
];

const CONVERT = 'WGSL never converts between f32, i32 and u32 by itself. Convert one side, as in `f32(i)` or `u32(x)`.';

/** The first that matches the message, with its notes, is used. */
const MESSAGES: [RegExp, string][] = [
  [
    /uniform control flow[\s\S]*reading from (?:workgroup|module-scope|read_write)/,
    'Every invocation must reach this call, and the branch around it depends on memory that invocations can change. ' +
      'Put the value in a `var<workgroup>`, and branch on `workgroupUniformLoad(&value)`, which is the same for all.',
  ],
  [
    /uniform control flow/,
    'Every invocation must reach this call, so none may return or branch away before it, and a loop around it must run ' +
      'the same number of times in all. In place of `if (id.x >= n) { return; }`, write `if (id.x < n) { ... }` around the work, and keep the call outside:\n' +
      '  if (id.x < n) { tile[i] = x[id.x]; }\n  workgroupBarrier();\n  if (id.x < n) { y[id.x] = tile[j]; }',
  ],
  [/'atomic\w+\(atomic</, 'Pass a pointer to the atomic: `atomicAdd(&count, 1)`.'],
  [
    /'atomic' only supports|'atomic\w+\(ptr<\w+, f(?:32|16)/,
    'Only `atomic<u32>` and `atomic<i32>` exist. Sum floats in fixed point, or by a reduction.',
  ],
  [/'atomic\w+\(ptr<\w+, [iu]32/, 'Declare the variable or its elements as `atomic<u32>` or `atomic<i32>`.'],
  [
    /^(?:cannot (?:assign|convert|init)|no matching overload for 'operator).*atomic</,
    'Read an atomic with `atomicLoad(&a)`, and change it with `atomicStore(&a, value)` or `atomicAdd(&a, value)`.',
  ],
  [
    /'arrayLength\(|cannot index into expression of type 'array/,
    "An array's length is `arrayLength(&name)`, for a storage array of no fixed length. Otherwise use the constant that sizes it.",
  ],
  [/read-only type 'ref<storage/, 'A storage buffer is read-only unless it is declared `var<storage, read_write>`.'],
  [/read-only type 'ref<uniform/, 'A uniform cannot be written. Use `var<storage, read_write>`.'],
  [
    /cannot (?:assign to|modify) '(?:let|const)|are immutable|cannot modify (?:function )?parameter/,
    'A `let`, a `const` and a parameter never change. Declare it, or a copy of it, with `var`.',
  ],
  [/'operator (?:<<|>>)=? ?\(.*i32>?\)/, 'The amount of a shift must be unsigned: `x << u32(n)`.'],
  [/'operator .*\((?:i32, u32|u32, i32)\)/, `${CONVERT} \`var i = 0\` makes an i32: write \`0u\` for a u32.`],
  [
    /^(?:no matching (?:overload|call)|cannot (?:assign|initialize|convert)|type mismatch|return statement).*?\b([fiu]32|abstract-float)\b.*\b(?!\1)[fiu]32\b/,
    CONVERT,
  ],
  [/index must be of type/, 'An index is an integer. Convert it: `x[u32(position)]`.'],
  [/condition must be bool/, 'A number is not a condition. Compare it: `x != 0`.'],
  [/expected '\{' (?:for|after) (?:if|for|while|else)/i, 'The body needs braces, even around one statement.'],
  [/requires parenthes/, 'WGSL gives these operators no order. Add parentheses, as in `(x & 1) == 0`.'],
  [/expected ';'/i, 'A semicolon is missing, often at the end of the line before.'],
  [/expected '\}' for struct/, "A struct's members are written `name: type`, with commas between them."],
  [
    /^module not found/,
    'No file has that path. `import package::a::b::name;` takes `name` from a/b.wgsl, and `kernelpad::random` is built in.',
  ],
  [/^no exported /, 'That file declares nothing of this name outside its functions. Check the spelling in the import.'],
  [/is a reserved keyword/, 'WGSL keeps this word for later versions. Choose another name.'],
  [
    /^unresolved /,
    'Nothing of that name is in scope. Check its spelling and its block. A name from another file needs `import package::file::name;`.',
  ],
  [
    /^redeclaration of/,
    'A name can be declared once in one scope. To change a `var`, assign to it without the keyword.',
  ],
  [/invalid vector swizzle/, 'A vector has as many components as its size, named x, y, z, w or r, g, b, a.'],
  [
    /ignoring return value/,
    'This function only returns a result, and changes nothing. Use the result, or drop it with `_ = ...`.',
  ],
  [/array count must/, "An array's length must be a `const`. In workgroup memory it may be an `override`."],
  [
    /runtime-sized arrays|fixed footprint/,
    'Give the array a length, as in `array<f32, 64>`. Only a `var<storage>` buffer can do without.',
  ],
  [/function-scope 'var' declaration must/, 'Declare workgroup memory and buffers outside the function.'],
  [/without 'f16' extension/, 'Put `enable f16;` at the top of the file.'],
  [
    /without extension 'subgroups'|requires enabling extension 'subgroups'/,
    'Put `enable subgroups;` at the top of the file.',
  ],
  [/cyclic dependency/, 'WGSL has no recursion. Use a loop, with an array as its stack if it needs one.'],
  [/missing return at end/, 'Every path through the function must return a value. Add a `return` at its end.'],
  [
    /require '@group' and '@binding'/,
    'Put `@group(0) @binding(n)` before it, with a number that no other variable has.',
  ],
  [/same resource binding/, 'Each variable that a kernel uses needs its own `@binding` number, imported ones too.'],
  [/non-host-shareable/, 'A buffer cannot hold a bool. Use a u32, with 0 for false.'],
  [
    /must provide an address space/,
    'Say where it lives: `var<private>` for each invocation, `var<workgroup>` for each workgroup, or `var<storage>`.',
  ],
  [/module-scope 'let'/, 'Outside a function, a fixed value is a `const`, or an `override` if TypeScript sets it.'],
  [/must include '@workgroup_size'/, 'Add `@workgroup_size(64)` after `@compute`.'],
];

const IS_SYNTAX =
  /^(?:expected|unexpected|invalid character|identifiers must not|prefix incr|statement found|unable to parse)|reserved/i;

function habitIn(line: string): string | undefined {
  const code = line.replace(/"(?:[^"\\]|\\.)*"|\/\/.*/g, '');
  const habit = HABITS.find(([pattern]) => pattern.test(code))?.[1];
  const [, type = ''] = /(?:^|[(;{])\s*(?:const\s+)?(\w+)\s+\w+\s*[=;[,]/.exec(code) ?? [];
  const ours = /^(?:[fiu]32|vec\d[fiu])$/.test(type) ? type : entryOf(TYPES, type);
  return habit ?? (ours && `The type comes after the name: \`var name: ${ours} = ...\`, or just \`let name = ...\`.`);
}

function reservedIn(line: string): string | undefined {
  const declarations = [...line.matchAll(/\b(?:let|var|const|fn|struct)\s+(\w+)/g)];
  const objection = declarations.map(([, name]) => nameObjection(name)).find(Boolean);
  return objection && `${objection} Choose another name.`;
}

function foreignName(name: string): string | undefined {
  const [pattern, advice = ''] = FOREIGN.find(([each]) => each.test(name)) ?? [];
  const type = entryOf(TYPES, name);
  return pattern ? name.replace(pattern, advice) : type && called(type);
}

/** The message, with its explanation below if there is one. `notes` are the compiler's, and `line` is the code at fault. */
export function explained(message: string, line = '', notes = ''): string {
  const explanation =
    (IS_SYNTAX.test(message)
      ? (habitIn(line) ?? reservedIn(line))
      : foreignName(/^unresolved [\w ]+ '(\w+)'/.exec(message)?.[1] ?? '')) ??
    MESSAGES.find(([pattern]) => pattern.test(message + notes))?.[1];
  if (!explanation) return message + notes;
  // Notes and a list of overloads can fill a screen, so they come last.
  const [first, ...rest] = message.trimEnd().split('\n');
  return [first, explanation + notes, ...rest].join('\n');
}
