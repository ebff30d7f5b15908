/** The few questions that navigation and renaming put to TypeScript. */
import type { Location } from './navigation';
import type { Files } from './tokens';

/** A place that a rename changes. `{ x }` becomes `{ y: x }` by its suffix. */
export interface Use extends Location {
  prefix?: string;
  suffix?: string;
}

/** Answers are about the files last loaded. A place outside them has its URL for a name. */
export interface TypeScript {
  load(files: Files): Promise<void>;
  definitions(file: string, offset: number): Promise<Location[]>;
  references(file: string, offset: number): Promise<Location[]>;
  uses(file: string, offset: number): Promise<Use[]>;
  errors(file: string): Promise<{ start: number; message: string }[]>;
}

interface Found {
  fileName: string;
  textSpan: { start: number; length: number };
  prefixText?: string;
  suffixText?: string;
}

type Answer = Promise<readonly Found[] | undefined>;
type Diagnostics = Promise<{ start?: number; messageText: string | { messageText: string } }[]>;

/** The part of Monaco's worker that is used. */
interface Service {
  getDefinitionAtPosition(path: string, offset: number): Answer;
  getReferencesAtPosition(path: string, offset: number): Answer;
  findRenameLocations(path: string, offset: number, strings: boolean, comments: boolean, affixes: boolean): Answer;
  getSyntacticDiagnostics(path: string): Diagnostics;
  getSemanticDiagnostics(path: string): Diagnostics;
}

/** `show` gives a service that sees those files, by their paths in `folder`. */
export function typeScriptOver(folder: string, show: (files: Files) => Promise<Service>): TypeScript {
  let service: Service;
  const places = async (answer: Answer): Promise<Use[]> =>
    ((await answer) ?? []).map(({ fileName, textSpan: { start, length }, prefixText, suffixText }) => ({
      file: fileName.startsWith(folder) ? fileName.slice(folder.length) : fileName,
      start,
      end: start + length,
      prefix: prefixText,
      suffix: suffixText,
    }));
  return {
    async load(files) {
      service = await show(Object.fromEntries(Object.entries(files).map(([file, text]) => [folder + file, text])));
    },
    definitions: (file, offset) => places(service.getDefinitionAtPosition(folder + file, offset)),
    references: (file, offset) => places(service.getReferencesAtPosition(folder + file, offset)),
    uses: (file, offset) => places(service.findRenameLocations(folder + file, offset, false, false, true)),
    async errors(file) {
      const path = folder + file;
      const found = [...(await service.getSyntacticDiagnostics(path)), ...(await service.getSemanticDiagnostics(path))];
      return found.map(({ start = 0, messageText }) => ({
        start,
        message: typeof messageText === 'string' ? messageText : messageText.messageText,
      }));
    },
  };
}
