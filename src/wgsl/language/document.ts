/**
 * The declarations and scopes of one file, read from its tokens. The parser drops a statement that it cannot finish,
 * and that is the very one being typed, so the editor has this more forgiving reader.
 */
import { type Files, nesting, partner, type Span, type Token, tokenize } from './tokens';

export type Kind = 'fn' | 'struct' | 'alias' | 'const' | 'override' | 'var' | 'let' | 'parameter' | 'member' | 'import';

export interface Declaration extends Span {
  kind: Kind;
  file: string;
  name: Token;
  attributes: Token[];
  /** The `<storage, read_write>` of a variable. */
  template: Token[];
  /** For a function, what it returns. */
  type: Token[];
  /** What follows `=`; for `import a::b as c`, the path. */
  value: Token[];
  /** Parameters or members. */
  children: Declaration[];
  /** Where a local name can be used. */
  scope?: Span;
  parent?: Declaration;
}

export interface Import {
  /** The words from `package` on, which the items of one `{...}` list share. */
  path: Token[];
  alias?: Declaration;
}

const MODULE_ONLY = /^(?:fn|struct|override|alias|import|enable|requires)$/;
const STATEMENT = /^(?:[;{}]|let|var|const|const_assert|if|else|for|while|loop|switch|return|break|continue)$/;

export class Document {
  /** Without the comments. */
  readonly tokens: Token[];
  readonly comments: Token[];
  readonly globals: Declaration[] = [];
  readonly locals: Declaration[] = [];
  readonly bodies: Span[] = [];
  readonly imports: Import[] = [];
  readonly importStatements: Span[] = [];
  readonly declaredBy = new Map<Token, Declaration>();
  #at = 0;

  constructor(
    readonly file: string,
    readonly text: string,
  ) {
    const all = tokenize(text);
    this.tokens = all.filter((token) => token.kind !== 'comment');
    this.comments = all.filter((token) => token.kind === 'comment');
    while (this.#at < this.tokens.length) this.#readGlobal();
  }

  /** The index of the last token that starts before `offset`, or -1. */
  before(offset: number): number {
    let [low, high] = [0, this.tokens.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.tokens[middle].start < offset) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  /** The word that the cursor is in or touches. */
  wordAt(offset: number): Token | undefined {
    const index = this.before(offset + 1);
    return [this.tokens[index], this.tokens[index - 1]].find((token) => token?.kind === 'word' && token.end >= offset);
  }

  neighbour(token: Token, step: number): Token | undefined {
    return this.tokens[this.before(token.start) + 1 + step];
  }

  #peek = (ahead = 0) => this.tokens[this.#at + ahead]?.text;

  #accept(text: string): boolean {
    const found = this.#peek() === text;
    if (found) this.#at++;
    return found;
  }

  #nextStart = () => this.tokens[this.#at]?.start ?? this.text.length;

  /** Whether what comes next can only stand outside a function, so that one left open has ended. */
  #atModule(): boolean {
    const text = this.#peek();
    if (text === '@') return /^(?:group|binding|compute|vertex|fragment|workgroup_size|id)$/.test(this.#peek(1));
    if (text === 'var') return /^(?:storage|uniform|workgroup|private)$/.test(this.#peek(2)) && this.#peek(1) === '<';
    return text === undefined || MODULE_ONLY.test(text);
  }

  #atStatement = () => this.#atModule() || STATEMENT.test(this.#peek());

  #atName = () => this.tokens[this.#at]?.kind === 'word' && !this.#atStatement();

  #taken(read: () => void): Token[] {
    const from = this.#at;
    read();
    return this.tokens.slice(from, this.#at);
  }

  #skipBrackets(): void {
    if (this.#peek() === '(' || this.#peek() === '<') {
      this.#at = Math.max(this.#at, partner(this.tokens, this.#at)) + 1;
    }
  }

  #readAttributes = () =>
    this.#taken(() => {
      while (this.#accept('@')) {
        if (this.#atName()) this.#at++;
        this.#skipBrackets();
      }
    });

  #readType = () =>
    this.#taken(() => {
      // After a colon with no type yet, the next word may be the next member's name.
      while (this.#atName() && this.#peek(1) !== ':') {
        this.#at++;
        if (!this.#accept('::')) break;
      }
      if (this.#peek() === '<') this.#skipBrackets();
    });

  #declare(kind: Kind, start: number, parts: Partial<Declaration> = {}): Declaration | undefined {
    if (!this.#atName()) return undefined;
    const name = this.tokens[this.#at++];
    const empty = { attributes: [], template: [], type: [], value: [], children: [] };
    const declaration = { kind, file: this.file, name, start, end: name.end, ...empty, ...parts };
    this.declaredBy.set(name, declaration);
    return declaration;
  }

  #finish(declaration: Declaration): Declaration {
    declaration.end = this.tokens[this.#at - 1].end;
    return declaration;
  }

  #readGlobal(): void {
    const [from, start] = [this.#at, this.#nextStart()];
    const attributes = this.#readAttributes();
    let found: Declaration | undefined;
    if (this.#accept('import')) this.#readImport(start);
    else if (this.#accept('fn')) found = this.#readFunction(start, attributes);
    else if (this.#accept('struct')) {
      found = this.#declare('struct', start);
      if (found && this.#accept('{')) this.#readFields(found, 'member', '}');
    } else if (/^(?:var|const|override|alias)$/.test(this.#peek())) found = this.#readValue(start, attributes);
    if (found) this.globals.push(this.#finish(found));
    if (this.#at === from) this.#at++;
  }

  #readValue(start: number, attributes: Token[] = []): Declaration | undefined {
    const kind = this.tokens[this.#at++].text as Kind;
    const template = this.#taken(() => this.#skipBrackets());
    const declaration = this.#declare(kind, start, { attributes, template });
    if (!declaration) return undefined;
    if (this.#accept(':')) declaration.type = this.#readType();
    if (this.#accept('=')) {
      declaration.value = this.#taken(() => {
        while (!this.#atStatement()) this.#at++;
      });
    }
    return this.#finish(declaration);
  }

  #readFields(parent: Declaration, kind: Kind, closer: string): void {
    while (!this.#accept(closer) && (this.#peek() === ';' || !this.#atStatement()) && this.#peek() !== '->') {
      const [from, start] = [this.#at, this.#nextStart()];
      const field = this.#declare(kind, start, { attributes: this.#readAttributes(), parent });
      if (field && this.#accept(':')) field.type = this.#readType();
      if (field) parent.children.push(this.#finish(field));
      if (this.#at === from) this.#at++;
    }
  }

  #readFunction(start: number, attributes: Token[]): Declaration | undefined {
    const fn = this.#declare('fn', start, { attributes });
    if (fn && this.#accept('(')) this.#readFields(fn, 'parameter', ')');
    if (fn && this.#accept('->')) {
      this.#readAttributes();
      fn.type = this.#readType();
    }
    const body = { start: this.#nextStart(), end: 0 };
    const parameters = fn?.children ?? [];
    for (const parameter of parameters) parameter.scope = body;
    this.locals.push(...parameters);
    while (!this.#atStatement()) this.#at++;
    const hasBody = this.#peek() === '{';
    body.end = this.#readBody(fn);
    if (hasBody) this.bodies.push(body);
    return fn;
  }

  /** Returns the offset at which the function's scope ends. */
  #readBody(parent?: Declaration): number {
    // The header of a `for` is a scope around its body, and ends with it.
    const blocks = [{ header: false, scopes: [] as Span[] }];
    const close = (end: number) => {
      for (const scope of blocks.pop()?.scopes ?? []) scope.end = end;
    };
    const last = this.#bodyEnd();
    this.#accept('{');
    while (this.#at < last) {
      const { text, start } = this.tokens[this.#at];
      if (text === 'let' || text === 'var' || text === 'const') {
        const local = this.#readValue(start);
        if (!local) continue;
        // A name is not in scope in its own initializer.
        const scope = {
          start: Math.max(local.end + 1, this.#nextStart() + Number((this.#peek() ?? ';') === ';')),
          end: 0,
        };
        this.locals.push(Object.assign(local, { scope, parent }));
        blocks.at(-1)?.scopes.push(scope);
        continue;
      }
      if (text === '{' || text === 'for') blocks.push({ header: text === 'for', scopes: [] });
      if (text === '}' && blocks.length > 1) {
        close(start);
        if (blocks.at(-1)?.header) close(start);
      }
      this.#at++;
    }
    const end = this.#nextStart();
    while (blocks.length) close(end);
    this.#accept('}');
    return end;
  }

  /** The index of the closing brace, or without one, of the next declaration that looks global. */
  #bodyEnd(): number {
    const from = this.#at;
    let unindented: number | undefined;
    for (let depth = 0; !this.#atModule(); this.#at++) {
      const token = this.tokens[this.#at];
      if (/^(?:const|var)$/.test(token.text) && this.text[token.start - 1] === '\n') unindented ??= this.#at;
      if (token.text === '{' || token.text === '}') depth += nesting(token);
      if (token.text === '}' && depth <= 0) break;
    }
    const end = this.#peek() === '}' ? this.#at : (unindented ?? this.#at);
    this.#at = from;
    return end;
  }

  #readImport(start: number): void {
    const prefixes: Token[][] = [[]];
    let path: Token[] = [];
    while (/^(?:[{},]|::)$/.test(this.#peek()) || this.#atName()) {
      const token = this.tokens[this.#at++];
      if (token.text === '{') prefixes.push(path);
      else if (token.text === '}') prefixes.pop();
      else if (token.text === ',') path = prefixes.at(-1) ?? [];
      else if (token.kind === 'word') {
        path = [...path, token];
        if (this.#peek() === '::') continue;
        const alias = this.#accept('as') ? this.#declare('import', token.start, { value: path }) : undefined;
        this.imports.push({ path, alias });
      }
    }
    this.importStatements.push({ start, end: this.#nextStart() });
  }
}

const recent = new Map<string, Document>();
/** Declarations are compared by identity, so one set of files keeps its documents while drafts of it are read. */
const held = new WeakMap<Files, Map<string, Document>>();

export function documentOf(files: Files, file: string): Document {
  const documents = held.get(files) ?? new Map<string, Document>();
  const cached = [documents.get(file), recent.get(file)].find((each) => each?.text === files[file]);
  const document = cached ?? new Document(file, files[file]);
  held.set(files, documents.set(file, document));
  recent.set(file, document);
  return document;
}
