/** The page loads the sandbox's scripts under their content's hash, so that it never gets those of another release. */
import { loadScriptsFrom, scriptAt } from '../src/sandbox/scripts';

loadScriptsFrom(
  import.meta.glob<string>(['../dist/app/sandbox/*.js', '!**/headless.js'], {
    query: '?url&no-inline',
    import: 'default',
    eager: true,
  }),
  scriptAt,
);
