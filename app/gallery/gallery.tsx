/** Every sample as a card. Only the READMEs and the thumbnails are loaded for it. */
import './gallery.css';
import { type MouseEvent, useState } from 'react';
import { type Sample, samples } from '../../src/samples/catalogue';
import { showGallery } from '../mode';
import { useOpenId } from '../sidebar/project-lists';
import { navigate } from '../state/opening';
import { Modal } from '../ui/modal';

const thumbnails = import.meta.glob<string>('./thumbnails/*.webp', { eager: true, import: 'default' });

/** The place to start comes first, and the sample that only measures the device last. */
const placeOf = ({ id }: Sample) => Number(id === 'device-limits') - Number(id === 'saxpy');
const ordered = [...samples].sort((a, b) => placeOf(a) - placeOf(b));
const tags = [...new Set(samples.flatMap((sample) => sample.tags))].sort((a, b) => a.localeCompare(b));

export default function Gallery() {
  const [chosen, choose] = useState<string>();
  const shown = ordered.filter((sample) => !chosen || sample.tags.includes(chosen));
  return (
    <Modal
      title="Gallery"
      description="Each sample is an experiment to read, run and change. The pictures are their own output."
      onClose={() => showGallery(false)}
    >
      <fieldset className="gallery-tags" aria-label="What it teaches">
        {[undefined, ...tags].map((tag) => (
          <button
            type="button"
            key={tag ?? ''}
            aria-pressed={tag === chosen}
            onClick={() => choose(tag === chosen ? undefined : tag)}
          >
            {tag ?? `all ${samples.length}`}
          </button>
        ))}
      </fieldset>
      <ul className="gallery" aria-label="Samples" key={chosen}>
        {shown.map((sample) => (
          <Card key={sample.id} {...sample} />
        ))}
      </ul>
    </Modal>
  );
}

function Card({ id, title, blurb, tags }: Sample) {
  const isOpen = useOpenId('sample') === id;
  function open(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    showGallery(false);
    void navigate(`#sample=${id}`);
  }
  return (
    <li>
      <img src={thumbnails[`./thumbnails/${id}.webp`]} alt="" />
      <a href={`${location.pathname}#sample=${id}`} aria-current={isOpen} onClick={open}>
        {title}
      </a>
      <p>{blurb}</p>
      <small>{tags.join(' · ')}</small>
    </li>
  );
}
