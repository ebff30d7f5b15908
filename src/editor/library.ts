export { LIBRARY_FILES } from '../wgsl/library';
