export * from './assignment';
export * from './check';
export * from './copies';
export * from './names';
export type * from './result';
export { goalTitle } from './scoring';
