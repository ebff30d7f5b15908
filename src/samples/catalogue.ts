/** Lists the sample folders as text. A sample's code is fetched only when it is opened. */

const readmes = import.meta.glob<string>('./*/README.md', { query: '?raw', import: 'default', eager: true });
const sources = import.meta.glob<string>('./*/**/*.{ts,wgsl}', { query: '?raw', import: 'default' });

export interface Sample {
  /** The folder's name, which the command line takes. */
  id: string;
  /** The README's heading. */
  title: string;
  /** The README's first paragraph. */
  blurb: string;
  /** From the README's line `Teaches: a, b`. */
  tags: string[];
  loadFiles(): Promise<Record<string, string>>;
}

export const samples: Sample[] = Object.entries(readmes).map(([path, readme]) => {
  const id = path.split('/')[1];
  const folder = `./${id}/`;
  const [heading, blurb] = readme.split(/\n\s*\n/);
  return {
    id,
    title: heading.replace(/^#\s*/, ''),
    blurb: blurb.replaceAll('\n', ' '),
    tags: readme.match(/^Teaches: (.+)$/m)?.[1].split(', ') ?? [],
    async loadFiles() {
      const own = Object.entries(sources).filter(([file]) => file.startsWith(folder));
      const files = await Promise.all(own.map(async ([file, load]) => [file.slice(folder.length), await load()]));
      return { ...Object.fromEntries(files), 'README.md': readme };
    },
  };
});
