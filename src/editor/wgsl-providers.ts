/** Hands Monaco the answers of `src/wgsl/language`, for one project. */
import { type Completion, complete } from '../wgsl/language/completion';
import { format } from '../wgsl/language/format';
import { signatureText } from '../wgsl/language/functions';
import { type Description, hover } from '../wgsl/language/hover';
import { type OutlineItem, outline } from '../wgsl/language/navigation';
import { signatureHelp } from '../wgsl/language/signature';
import { type Models, rangeOf } from './models';
import { type editor, type IDisposable, languages } from './monaco';

type Model = editor.ITextModel;

const KINDS: Partial<Record<Completion['kind'], 'Function' | 'Struct' | 'Constant' | 'Field' | 'Module' | 'Class'>> = {
  fn: 'Function',
  struct: 'Struct',
  const: 'Constant',
  override: 'Constant',
  member: 'Field',
  module: 'Module',
  type: 'Class',
  alias: 'Class',
};

const markdown = ({ code, help }: Description) => ({ value: `\`\`\`wgsl\n${code}\n\`\`\`\n${help}` });

export function provideWgsl(models: Models): IDisposable[] {
  const symbol = (model: Model, item: OutlineItem): languages.DocumentSymbol => ({
    name: item.name,
    detail: item.detail,
    tags: [],
    kind: languages.SymbolKind[KINDS[item.kind] ?? 'Variable'],
    range: rangeOf(model, item),
    selectionRange: rangeOf(model, item.nameSpan),
    children: item.children.map((child) => symbol(model, child)),
  });

  return [
    languages.registerCompletionItemProvider('wgsl', {
      triggerCharacters: ['.', '@', ':'],
      provideCompletionItems(model, position, { triggerCharacter }) {
        const before = model.getLineContent(position.lineNumber).slice(0, position.column - 1);
        if (triggerCharacter === ':' && !before.endsWith('::')) return undefined;
        const { items, ...span } = complete(...models.question(model, position));
        const range = rangeOf(model, span);
        const suggestions = items.map(({ label, kind, detail, describe }, i) => ({
          label,
          detail,
          describe,
          range,
          insertText: label,
          sortText: String(i).padStart(5, '0'),
          kind: languages.CompletionItemKind[kind === 'keyword' ? 'Keyword' : (KINDS[kind] ?? 'Variable')],
        }));
        // Swizzles grow with what is typed.
        return { suggestions, incomplete: items[0]?.kind === 'member' };
      },
      resolveCompletionItem(item: languages.CompletionItem & Pick<Completion, 'describe'>) {
        const description = item.describe?.();
        return { ...item, documentation: description && markdown(description) };
      },
    }),
    languages.registerHoverProvider('wgsl', {
      provideHover(model, position) {
        const found = hover(...models.question(model, position));
        return found && { range: rangeOf(model, found), contents: [markdown(found)] };
      },
    }),
    languages.registerSignatureHelpProvider('wgsl', {
      signatureHelpTriggerCharacters: ['(', ','],
      provideSignatureHelp(model, position) {
        const found = signatureHelp(...models.question(model, position));
        if (!found) return undefined;
        const signatures = found.signatures.map((each) => ({
          label: signatureText(found.name, each),
          documentation: { value: found.help },
          parameters: each.parameters.map((label) => ({ label })),
        }));
        return { value: { signatures, activeSignature: found.active, activeParameter: found.argument }, dispose() {} };
      },
    }),
    languages.registerDocumentSymbolProvider('wgsl', {
      provideDocumentSymbols(model) {
        const [files, file] = models.question(model);
        return outline(files, file).map((item) => symbol(model, item));
      },
    }),
    languages.registerDocumentFormattingEditProvider('wgsl', {
      provideDocumentFormattingEdits: (model) => [{ range: model.getFullModelRange(), text: format(model.getValue()) }],
    }),
  ];
}
