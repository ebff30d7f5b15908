import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import './styles/theme.css';
import './styles/base.css';
import './sandbox-scripts';
import { createRoot } from 'react-dom/client';
import { startHistory } from './history/store';
import { embedding } from './mode';
import { App } from './shell/app';
import { findAdapter } from './state/adapter';
import { startOpening } from './state/opening';
import { followOtherTabs } from './state/other-tabs';
import { eraseExpired } from './state/saved-work';
import { startSaving } from './state/saving';
import { startVersions } from './state/versions';

createRoot(document.getElementById('root') as HTMLElement).render(<App />);
startSaving();
startVersions();
followOtherTabs();
void eraseExpired();
startHistory();
void startOpening().then(async () => {
  // An embed's reader has not asked for the whole app, and a folder's page is of no use without its command.
  if (!embedding && !location.hash.startsWith('#folder=')) await (await import('./offline/register')).startOffline();
});
void findAdapter();
