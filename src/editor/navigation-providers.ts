/** Go to Definition, references and rename, which cross between TypeScript and WGSL. */
import type { Location } from '../wgsl/language/navigation';
import { definitions, references, rename } from '../wgsl/language/project';
import { Refusal } from '../wgsl/language/rename';
import { type Models, rangeOf } from './models';
import { editor, type IDisposable, type IPosition, languages, Uri } from './monaco';
import { libraryText, withTypeScript } from './typescript';

const LANGUAGES = ['wgsl', 'typescript'];

interface Messages extends editor.IEditorContribution {
  showMessage(text: string, position: IPosition): void;
}

/** The API's declarations get a model when they are first peeked at. */
function libraryModel(path: string): editor.ITextModel | undefined {
  const [text, uri] = [libraryText(path), Uri.parse(path)];
  return text === undefined ? undefined : (editor.getModel(uri) ?? editor.createModel(text, 'typescript', uri));
}

export function provideNavigation(models: Models): IDisposable[] {
  const place = (location: Location) => {
    const model = models.byName.get(location.file) ?? libraryModel(location.file);
    return model ? [{ uri: model.uri, range: rangeOf(model, location) }] : [];
  };
  const locating =
    (find: typeof definitions) =>
    async (...at: Parameters<Models['question']>) => {
      if (!models.nameOf(at[0].uri)) return [];
      const question = models.question(...at);
      return (await withTypeScript((typeScript) => find(question, typeScript))).flatMap(place);
    };

  return [
    languages.registerDefinitionProvider(LANGUAGES, { provideDefinition: locating(definitions) }),
    languages.registerReferenceProvider(LANGUAGES, { provideReferences: locating(references) }),
    languages.registerRenameProvider(LANGUAGES, {
      async provideRenameEdits(model, position, name) {
        const question = models.question(model, position);
        try {
          const edits = await withTypeScript((typeScript) => rename(question, name, typeScript));
          if (edits.some(({ file }) => models.byName.get(file)?.getValue() !== question[0][file]))
            throw new Refusal('The code changed meanwhile. Try again.');
          return {
            edits: edits.flatMap((edit) =>
              place(edit).map(({ uri, range }) => ({
                resource: uri,
                versionId: undefined,
                textEdit: { range, text: edit.text },
              })),
            ),
          };
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          // Monaco sends a rejection's reason to the console alone.
          const view = editor.getEditors().find((each) => each.getModel() === model);
          view?.getContribution<Messages>('editor.contrib.messageController')?.showMessage(error.message, position);
          return { edits: [], rejectReason: error.message };
        }
      },
    }),
  ];
}
