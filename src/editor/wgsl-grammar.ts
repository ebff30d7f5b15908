/** Monaco's WGSL, with the strings that `printf` and `assert` take. */
import { languages } from 'monaco-editor/editor';
// @ts-expect-error Monaco ships no types for its grammars.
import { conf, language } from 'monaco-editor/languages/definitions/wgsl/wgsl';

const STRING = [/"(?:[^"\\]|\\.)*"?/, 'string'];

languages.register({ id: 'wgsl', extensions: ['.wgsl'] });
languages.setLanguageConfiguration('wgsl', {
  ...conf,
  autoClosingPairs: [...conf.autoClosingPairs, { open: '"', close: '"', notIn: ['string', 'comment'] }],
});
languages.setMonarchTokensProvider('wgsl', {
  ...language,
  tokenizer: { ...language.tokenizer, root: [STRING, ...language.tokenizer.root] },
});
