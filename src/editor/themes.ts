import { editor } from './monaco';

const INKS = {
  light: { comment: '646d80', keyword: '7c3aad', type: '0b6e8a', number: 'a34a00', string: '16703f', mark: '3b53d9' },
  dark: { comment: '8891a5', keyword: 'c7a0f7', type: '6ccbe0', number: 'f2b06b', string: '8fd6a4', mark: '8fa2ff' },
};

/** Call it after the page's theme has changed: the editor takes its surfaces from the page's variables. */
export function applyTheme(theme: 'light' | 'dark'): void {
  const style = getComputedStyle(document.documentElement);
  // The build shortens #ffffff to #fff, which Monaco refuses.
  const page = (name: string) => style.getPropertyValue(name).replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
  const ink = INKS[theme];
  const tokens = {
    comment: ink.comment,
    keyword: ink.keyword,
    // Monaco's WGSL grammar takes `import` and `package` for reserved words.
    invalid: ink.keyword,
    type: ink.type,
    'variable.predefined': ink.type,
    number: ink.number,
    'number.hex': ink.number,
    string: ink.string,
    annotation: ink.mark,
    operator: page('--text-muted'),
    delimiter: page('--text-muted'),
  };
  editor.defineTheme(theme, {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: true,
    rules: Object.entries(tokens).map(([token, foreground]) => ({ token, foreground })),
    colors: {
      'editor.background': page('--surface'),
      'editor.foreground': page('--text'),
      'editor.lineHighlightBackground': `${page('--hover')}70`,
      'editor.lineHighlightBorder': '#00000000',
      'editorLineNumber.foreground': `#${ink.comment}`,
      'editorLineNumber.activeForeground': page('--text'),
      'editorIndentGuide.background1': page('--border'),
      'editorWidget.background': page('--surface-raised'),
      'editorWidget.border': page('--border-strong'),
      'peekViewEditor.background': page('--surface'),
      'peekViewResult.background': page('--surface-raised'),
      'peekViewTitle.background': page('--surface-raised'),
      'scrollbar.shadow': '#00000000',
    },
  });
  editor.setTheme(theme);
}
