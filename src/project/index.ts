export { decodeLink, encodeLink, isLink, splitData } from './link';
export { type MissingFile, type Project, ProjectError, type Settings } from './project';
export { readProjectFile } from './project-file';
export { isProjectFileName, PROJECT_FILE_SUFFIX, writeProjectFile } from './project-text';
