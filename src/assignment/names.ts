/** The names of an assignment's own files. */
export type Files = Record<string, string>;

export const ASSIGNMENT_FILE = 'assignment.json';

export const isAssignment = (files: Files) => Object.hasOwn(files, ASSIGNMENT_FILE);

/** `scan.solution.wgsl` for `scan.wgsl`. It lies beside its starter, so that its imports hold. */
export const solutionName = (file: string) => file.replace(/(\.[^./]+)?$/, '.solution$1');

export const isSolution = (file: string) => /\.solution(\.[^./]+)?$/i.test(file);
