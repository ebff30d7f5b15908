/** Hands Monaco the answers of `src/wgsl/language`, for one project. */
import { type Completion, complete } from '../wgsl/language/completion';
import { format } from '../wgsl/language/format';
import { signatureText } from '../wgsl/language/functions';
import { type Description, hover } from '../wgsl/language/hover';
import { original } from '../wgsl/language/names';
import {
  declarationAt,
  definition,
  type Location,
  type OutlineItem,
  outline,
  referencesTo,
} from '../wgsl/language/navigation';
import { Refusal, renameInShaders } from '../wgsl/language/rename';
import { signatureHelp } from '../wgsl/language/signature';
import type { Span } from '../wgsl/language/tokens';
import type { Models } from './models';
import { type editor, type IDisposable, languages, type Position, Range } from './monaco';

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

const rangeOf = (model: Model, { start, end }: Span) =>
  Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
const markdown = ({ code, help }: Description) => ({ value: `\`\`\`wgsl\n${code}\n\`\`\`\n${help}` });

export function provideWgsl(models: Models): IDisposable[] {
  const question = (model: Model, position?: Position) => {
    const files = Object.fromEntries([...models.byName].map(([name, each]) => [name, each.getValue()]));
    return [files, models.nameOf(model.uri) ?? '', position ? model.getOffsetAt(position) : 0] as const;
  };
  const place = (location: Location) => {
    const model = models.byName.get(location.file) as Model;
    return { uri: model.uri, range: rangeOf(model, location) };
  };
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
      triggerCharacters: ['.', '@'],
      provideCompletionItems(model, position) {
        const { items, ...span } = complete(...question(model, position));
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
        const found = hover(...question(model, position));
        return found && { range: rangeOf(model, found), contents: [markdown(found)] };
      },
    }),
    languages.registerSignatureHelpProvider('wgsl', {
      signatureHelpTriggerCharacters: ['(', ','],
      provideSignatureHelp(model, position) {
        const found = signatureHelp(...question(model, position));
        if (!found) return undefined;
        const signatures = found.signatures.map((each) => ({
          label: signatureText(found.name, each),
          documentation: { value: found.help },
          parameters: each.parameters.map((label) => ({ label })),
        }));
        return { value: { signatures, activeSignature: found.active, activeParameter: found.argument }, dispose() {} };
      },
    }),
    languages.registerDefinitionProvider('wgsl', {
      provideDefinition(model, position) {
        const found = definition(...question(model, position));
        return found && place(found);
      },
    }),
    languages.registerReferenceProvider('wgsl', {
      provideReferences(model, position) {
        const [files, file, offset] = question(model, position);
        const declaration = original(files, declarationAt(files, file, offset));
        return declaration && referencesTo(files, declaration).map(place);
      },
    }),
    languages.registerRenameProvider('wgsl', {
      provideRenameEdits(model, position, name) {
        const [files, file, offset] = question(model, position);
        const declaration = declarationAt(files, file, offset);
        if (!declaration) return { edits: [], rejectReason: 'Only a name that the project declares can be renamed.' };
        const old = declaration.name.text;
        const script = Object.keys(files).find(
          (each) => each.endsWith('.ts') && files[each].split(/\P{XID_Continue}+/u).includes(old),
        );
        if (script && !declaration.scope)
          return { edits: [], rejectReason: `${script} may use '${old}', and renaming does not reach TypeScript.` };
        try {
          const edits = renameInShaders(files, declaration, name).map(place);
          return {
            edits: edits.map(({ uri, range }) => ({
              resource: uri,
              versionId: undefined,
              textEdit: { range, text: name },
            })),
          };
        } catch (error) {
          if (error instanceof Refusal) return { edits: [], rejectReason: error.message };
          throw error;
        }
      },
    }),
    languages.registerDocumentSymbolProvider('wgsl', {
      provideDocumentSymbols(model) {
        const [files, file] = question(model);
        return outline(files, file).map((item) => symbol(model, item));
      },
    }),
    languages.registerDocumentFormattingEditProvider('wgsl', {
      provideDocumentFormattingEdits: (model) => [{ range: model.getFullModelRange(), text: format(model.getValue()) }],
    }),
  ];
}
