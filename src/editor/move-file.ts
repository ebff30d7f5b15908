export { moveFile } from '../wgsl/language/move-file';
