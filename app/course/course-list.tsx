import './course.css';
import { Check, GraduationCap, List } from 'lucide-react';
import { useEffect, useState } from 'react';
import { type Lesson, lessons } from '../../src/lessons/catalogue';
import { Section } from '../sidebar/section';
import { IconButton } from '../ui/icon-button';
import { openLesson, useLesson } from './lesson';
import { useProgress } from './progress';

/** All lessons while one is open, and otherwise the way to the first that is not done. */
export default function CourseList() {
  const open = useLesson();
  const passed = useProgress((progress) => progress.passed);
  const left = lessons.filter(({ id }) => !passed.includes(id));
  const done = lessons.length - left.length;
  const inCourse = open !== undefined;
  const [listed, setListed] = useState(inCourse);
  useEffect(() => setListed(inCourse), [inCourse]);

  const action = (
    <div className="course-count">
      <span className="muted">{done ? `${done} of ${lessons.length} done` : `${lessons.length} lessons`}</span>
      <IconButton icon={List} label="List the lessons" aria-expanded={listed} onClick={() => setListed(!listed)} />
    </div>
  );
  return (
    <Section title="Course" action={action}>
      <ul>
        {listed ? (
          lessons.map((lesson) => (
            <LessonRow key={lesson.id} lesson={lesson} isOpen={lesson === open} isDone={!left.includes(lesson)} />
          ))
        ) : (
          <li className="row">
            <button type="button" className="row-main" onClick={() => openLesson(left[0] ?? lessons[0])}>
              <GraduationCap />
              <span className="ellipsis">
                {!done
                  ? 'Learn GPU programming'
                  : left.length
                    ? `Go on with lesson ${left[0].number}`
                    : 'Revisit the lessons'}
              </span>
            </button>
          </li>
        )}
      </ul>
    </Section>
  );
}

function LessonRow({ lesson, isOpen, isDone }: { lesson: Lesson; isOpen: boolean; isDone: boolean }) {
  const { number, title } = lesson;
  return (
    <li className="row">
      <button
        type="button"
        className="row-main"
        title={title}
        aria-label={`${number}. ${title}${isDone ? ', done' : ''}`}
        aria-current={isOpen}
        onClick={() => openLesson(lesson)}
      >
        <span className="lesson-number">{number}</span>
        <span className="ellipsis">{title}</span>
        {isDone && <Check className="file-icon lesson-done" />}
      </button>
    </li>
  );
}
