// Lets the workers' script keep its `import()` calls lazy, though a worker has neither an origin nor a network.
// It is built as CommonJS, and each chunk becomes a script that registers itself. See src/sandbox/chunks.ts.

const REGISTRY = `var kernelpadChunks = { factories: {}, modules: {}, require(name) {
  const { factories, modules, require } = kernelpadChunks;
  if (!modules[name]) factories[name](require, (modules[name] = { exports: {} }), modules[name].exports);
  return modules[name].exports;
} };`;

const DYNAMIC_IMPORT = /Promise\.resolve\(\)(?=\.then\(\(\) ?=> ?[^;]{0,40}?require\(["`]\.\/([\w.-]+)["`]\))/g;

export function lazyChunks(globalName) {
  return {
    name: 'lazy-chunks',
    generateBundle(_, bundle) {
      const chunks = Object.values(bundle).filter(({ type }) => type === 'chunk');
      const withImports = (name, found = new Set()) => {
        if (!found.has(name)) for (const next of found.add(name) && bundle[name].imports) withImports(next, found);
        return found;
      };
      const entry = chunks.find(({ isEntry }) => isEntry);
      const atStart = withImports(entry.fileName);
      for (const chunk of chunks) {
        const awaited = new Set(chunk.dynamicImports.filter((name) => !atStart.has(name)));
        const code = chunk.code.replace(DYNAMIC_IMPORT, (_, name) => {
          awaited.delete(name);
          const needed = [...withImports(name)].filter((other) => !atStart.has(other));
          return `${globalName}.loadChunks(${JSON.stringify(needed.map((file) => file.replace(/\.js$/, '')))})`;
        });
        awaited.delete(chunk.fileName);
        if (awaited.size) this.error(`The import() of ${[...awaited]} in ${chunk.fileName} was not recognised.`);
        chunk.code = `kernelpadChunks.factories["./${chunk.fileName}"] = function (require, module, exports) {"use strict";${code}\n};`;
      }
      const first = [...atStart].map((name) => bundle[name].code).join('\n');
      entry.code = `${REGISTRY}\n${first}\nvar ${globalName} = kernelpadChunks.require("./${entry.fileName}");`;
      for (const name of atStart) if (name !== entry.fileName) delete bundle[name];
    },
  };
}
