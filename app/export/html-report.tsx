/** One HTML file with a run's results: laid out off the screen, then written out with its styles and no script. */
import './report.css';
import '../profile/profile.css';
import '../sweep/sweep.css';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { Project } from '../../src/project';
import type { Results } from '../../src/project/shared';
import { useTheme } from '../theme';
import { ReportPage } from './report-page';

const STYLES = import.meta.glob<string>('../{styles,results,charts,profile,sweep,view,export}/*.css', {
  query: '?inline',
  import: 'default',
  eager: true,
});
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
/** What works only in the app, with the notes on how to work it. */
const CONTROLS = '.chart-exports, .chart-tools, .timeline-tools, .segmented, .icon-button, .profile figcaption .muted';
const QUIET_FRAMES = 3;

/** Charts measure their room, and draw over several frames. */
async function settled(element: HTMLElement): Promise<void> {
  for (let quiet = 0, last = ''; quiet < QUIET_FRAMES; ) {
    await new Promise(requestAnimationFrame);
    const now = element.innerHTML;
    quiet = now === last ? quiet + 1 : 0;
    last = now;
  }
}

function writeOut(title: string, content: Element): string {
  const page = document.implementation.createHTMLDocument(title);
  const make = (tag: string, properties: object) => Object.assign(page.createElement(tag), properties);
  const charset = page.createElement('meta');
  charset.setAttribute('charset', 'utf-8');
  page.head.prepend(
    charset,
    make('meta', { httpEquiv: 'Content-Security-Policy', content: POLICY }),
    make('meta', { name: 'viewport', content: 'width=880' }),
    make('link', { rel: 'icon', href: 'data:,' }),
  );
  const sheets = Object.keys(STYLES).sort((a, b) => Number(b.includes('/styles/')) - Number(a.includes('/styles/')));
  page.head.append(make('style', { textContent: sheets.map((path) => STYLES[path]).join('\n') }));
  page.documentElement.lang = 'en';
  page.documentElement.dataset.theme = useTheme.getState();
  page.body.append(page.importNode(content, true));
  for (const control of page.querySelectorAll(CONTROLS)) control.remove();
  for (const button of page.querySelectorAll('button')) {
    button.replaceWith(make('span', { className: button.className, textContent: button.textContent }));
  }
  return `<!doctype html>\n${page.documentElement.outerHTML}\n`;
}

export async function htmlReport(project: Project, results: Results): Promise<string> {
  const holder = Object.assign(document.createElement('div'), { inert: true });
  holder.style.cssText = 'position: fixed; top: 0; left: -10000px';
  const root = createRoot(document.body.appendChild(holder));
  const picture = document.querySelector<HTMLCanvasElement>('.view-figure canvas')?.toDataURL();
  try {
    flushSync(() => root.render(<ReportPage project={project} results={results} picture={picture} />));
    await settled(holder);
    if (!holder.firstElementChild) throw new Error('The report could not be laid out.');
    return writeOut(project.name, holder.firstElementChild);
  } finally {
    root.unmount();
    holder.remove();
  }
}
