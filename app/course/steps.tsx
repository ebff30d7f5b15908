import './course.css';
import { ArrowRight, ChevronLeft, ChevronRight } from 'lucide-react';
import { type Lesson, lessons } from '../../src/lessons/catalogue';
import { navigate } from '../state/opening';
import { IconButton } from '../ui/icon-button';
import { keepFocus } from '../ui/keep-focus';
import { openLesson } from './lesson';
import { useProgress } from './progress';

export function LessonSteps({ lesson: { number } }: { lesson: Lesson }) {
  const [previous, next] = [lessons[number - 2], lessons[number]];
  return (
    <nav className="lesson-steps" aria-label="Lessons">
      <IconButton
        icon={ChevronLeft}
        label="Previous lesson"
        disabled={!previous}
        onClick={() => openLesson(previous)}
      />
      <span className="muted">
        Lesson {number} of {lessons.length}
      </span>
      <IconButton icon={ChevronRight} label="Next lesson" disabled={!next} onClick={() => openLesson(next)} />
    </nav>
  );
}

/** Appears once the lesson is passed. The last one leads to the samples. */
export function Onward({ lesson: { id, number } }: { lesson: Lesson }) {
  const next = lessons[number];
  if (!useProgress(({ passed }) => passed.includes(id))) return null;
  return (
    <button
      type="button"
      className="button"
      ref={keepFocus}
      onClick={() => (next ? openLesson(next) : navigate('#sample=knapsack'))}
    >
      {next ? `On to lesson ${next.number}` : 'On to the samples'}
      <ArrowRight />
    </button>
  );
}
