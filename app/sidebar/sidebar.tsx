import './sidebar.css';
import { TeachList } from '../assignment/teach-list';
import { DataList } from './data-list';
import { FileList } from './file-list';
import { GeneratedList } from './generated-list';
import { SampleList } from './project-lists';
import { SavedList } from './saved-list';

export function Sidebar() {
  return (
    <nav className="sidebar" aria-label="Project">
      <FileList />
      <GeneratedList />
      <DataList />
      <SampleList />
      <SavedList />
      <TeachList />
    </nav>
  );
}
