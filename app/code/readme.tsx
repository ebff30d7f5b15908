/** Markdown that may come from a stranger: its HTML stays text, and nothing in it is fetched. */
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { useWorkspace } from '../state/workspace';

const PICTURE_STYLE = { display: 'block', maxWidth: '100%', margin: 'auto' };

/** Only the project's own SVG files are shown. As an image, SVG runs no script and fetches nothing. */
function Picture({ src = '', alt }: { src?: string; alt?: string }) {
  const name = src.replace(/^\.\//, '');
  const svg = useWorkspace(({ project }) => (name.endsWith('.svg') ? project.files[name] : undefined));
  if (svg === undefined) return <span className="muted">[image{alt && `: ${alt}`}]</span>;
  return <img src={`data:image/svg+xml,${encodeURIComponent(svg.toWellFormed())}`} alt={alt} style={PICTURE_STYLE} />;
}

const components: Components = {
  img: Picture,
  a: ({ href = '', children }) =>
    /^https?:\/\//.test(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : /^#(sample|lesson)=[\w-]+$/.test(href) ? (
      <a href={href}>{children}</a>
    ) : (
      children
    ),
};

export default function Readme({ text }: { text: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to reach it to scroll it
    <article className="readme" tabIndex={0}>
      <Markdown remarkPlugins={[remarkGfm]} components={components}>
        {text}
      </Markdown>
    </article>
  );
}
