import './sidebar.css';
import { lazy } from 'react';
import { TeachList } from '../assignment/teach-list';
import { Deferred } from '../ui/deferred';
import { DataList } from './data-list';
import { FileList } from './file-list';
import { GeneratedList } from './generated-list';
import { SampleList } from './project-lists';
import { SavedList } from './saved-list';

const CourseList = lazy(() => import('../course/course-list'));

export function Sidebar() {
  return (
    <nav className="sidebar" aria-label="Project">
      <FileList />
      <GeneratedList />
      <DataList />
      <Deferred what="the course">
        <CourseList />
      </Deferred>
      <SampleList />
      <SavedList />
      <TeachList />
    </nav>
  );
}
