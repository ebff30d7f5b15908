import './share.css';
import { Download } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import { isTeachersCopy } from '../../src/assignment/names';
import { PROJECT_FILE_SUFFIX, type Project } from '../../src/project';
import type { Extras, Results } from '../../src/project/shared';
import { makeLink, makeProjectFile } from '../../src/project/sharing';
import { sizingOf } from '../../src/project/sizing';
import { samples } from '../../src/samples/catalogue';
import { useAudience } from '../assignment/audience';
import { EmbedWay } from '../embed/embed-way';
import { ExportWay } from '../export/export-way';
import { recall, remember } from '../preferences';
import { useTab } from '../results/tab';
import { download } from '../state/downloads';
import { messageOf } from '../state/notices';
import { useRun } from '../state/run';
import { Modal } from '../ui/modal';
import { Segmented } from '../ui/segmented';
import { Contents } from './contents';
import { HostedLink } from './hosted-link';
import { addressOf, LinkField } from './link-field';
import { type Offer, ownResults, withSettingsInForce } from './offer';

const WAYS = {
  Link: LinkWay,
  File: FileWay,
  Embed: EmbedWay,
  Export: ExportWay,
};
type Way = keyof typeof WAYS;

function useLink(project: Project | undefined, extras: Extras) {
  const [made, setMade] = useState<Partial<Offer>>({});
  useEffect(() => {
    if (!project) return;
    let wanted = true;
    makeLink(project, extras, samples)
      .then(
        (fragment) => ({ link: addressOf(fragment) }),
        (error) => ({ refusal: messageOf(error) }),
      )
      .then((outcome) => wanted && setMade({ ...outcome, project }));
    return () => {
      wanted = false;
    };
  }, [project, extras]);
  // A link to another copy is never shown, however briefly.
  return made.project?.files === project?.files ? made : {};
}

/** Results are not hidden behind a panel that would be empty for the reader. */
function panelToOpen(tab: string, results?: Results): string | undefined {
  const isEmpty = ['History', 'Console'].includes(tab) || (tab === 'Sweep' && !results?.sweep);
  return tab === 'Result' || (results?.report && isEmpty) ? undefined : tab;
}

export default function ShareDialog({ onClose }: { onClose(): void }) {
  // The run may end while the dialog is open.
  const report = useRun((run) => run.report);
  const { whole, results } = useMemo(() => ({ whole: withSettingsInForce(), results: ownResults() }), [report]);
  const { project, forStudents, choice, audience } = useAudience(whole);
  const own = forStudents ? undefined : results;
  // An embed is published, which the solution must not be.
  const isSecret = isTeachersCopy(whole.files) && !forStudents;
  const ways = (Object.keys(WAYS) as Way[]).filter((each) => each !== 'Embed' || !isSecret);
  const [wanted, setWay] = useState<Way>('Link');
  const way = ways.includes(wanted) ? wanted : 'Link';
  const [withResults, setWithResults] = useState(false);
  const [author, setAuthor] = useState(recall('author') ?? '');
  const tab = useTab();
  const extras = useMemo(
    () => ({
      panel: forStudents ? undefined : panelToOpen(tab, withResults ? own : undefined),
      sizing: own?.report && sizingOf(own.report),
      results: withResults && own ? { ...own, author: author.trim() || undefined } : undefined,
    }),
    [tab, forStudents, own, withResults, author],
  );
  const { link, refusal } = useLink(project, extras);
  const Chosen = WAYS[way];

  function sign(name: string) {
    setAuthor(name);
    remember('author', name);
  }

  return (
    <Modal
      title="Share"
      description="Nothing is uploaded, and it runs only when the reader presses Run."
      onClose={onClose}
    >
      {choice}
      <Segmented label="Way to share" options={ways} value={way} onChange={setWay} />
      <div className="share-results" hidden={way === 'Export' || forStudents}>
        <label>
          <input
            type="checkbox"
            disabled={!own}
            checked={Boolean(extras.results)}
            onChange={({ target }) => setWithResults(target.checked)}
          />
          Include my results
        </label>
        {!own && <span className="muted">Run it as it is now, to have some.</span>}
        {extras.results && (
          <input
            type="text"
            aria-label="Your name"
            placeholder="Your name (optional)"
            maxLength={40}
            value={author}
            onChange={({ target }) => sign(target.value)}
          />
        )}
      </div>
      {project && (
        <Chosen
          key={audience}
          project={project}
          extras={extras}
          link={link}
          refusal={refusal}
          includeResults={() => setWithResults(true)}
        />
      )}
    </Modal>
  );
}

function LinkWay({ project, extras, link, refusal }: Offer) {
  return (
    <>
      {link ? <LinkField link={link} /> : <p className="objection">{refusal}</p>}
      <Contents project={project} extras={extras} short={link?.includes('#sample=')} />
    </>
  );
}

function FileWay({ project, extras }: Offer) {
  const name = isTeachersCopy(project.files) ? `${project.name} - full copy` : project.name;
  const save = () => download(name + PROJECT_FILE_SUFFIX, async () => makeProjectFile(project, extras));
  return (
    <>
      <div className="modal-actions">
        <span className="muted">It holds what the link does, and all the data.</span>
        <button type="button" className="button primary" onClick={save}>
          <Download />
          Download project file
        </button>
      </div>
      <HostedLink />
    </>
  );
}
