export { type Conditions, type GradingMachine, isGrave } from './examiner';
export { type Entry, Grading } from './grading';
export { gradesCsv, type Row, summaryOf, WAITING } from './rows';
export * from './submissions';
