/** Messages across the top of the page, and questions that need an answer first. */
import { create } from 'zustand';

export interface Notice {
  /** A new notice replaces the last on its topic. */
  topic: 'opening' | 'data' | 'saving' | 'run' | 'download' | 'link' | 'size' | 'undo' | 'folder' | 'update';
  tone: 'info' | 'warn' | 'error';
  text: string;
  /** A button, which also dismisses the notice. */
  action?: { label: string; act(): unknown };
}

export const useNotices = create<Notice[]>(() => []);

export function dismiss(topic?: Notice['topic']): void {
  useNotices.setState((notices) => notices.filter((notice) => topic && notice.topic !== topic), true);
}

export function notify(
  topic: Notice['topic'],
  text: string,
  tone: Notice['tone'] = 'error',
  action?: Notice['action'],
): void {
  dismiss(topic);
  useNotices.setState((notices) => [...notices, { topic, tone, text, action }], true);
}

export const offerUndo = (text: string, act: () => unknown) => notify('undo', text, 'info', { label: 'Undo', act });

export const messageOf = (error: unknown) => (error instanceof Error ? error.message || error.name : String(error));

export interface Question {
  title: string;
  text: string;
  choices: { value: string; label: string; help?: string }[];
}

export const useQuestion = create<{ open?: Question & { answer(value?: string): void } }>(() => ({}));

/** The value of the choice made, or `undefined` for Cancel. */
export function ask(question: Question): Promise<string | undefined> {
  useQuestion.getState().open?.answer();
  return new Promise((resolve) => {
    const answer = (value?: string) => {
      useQuestion.setState({ open: undefined });
      resolve(value);
    };
    useQuestion.setState({ open: { ...question, answer } });
  });
}

export const confirmLoss = async (title: string, text: string, label: string) =>
  (await ask({ title, text, choices: [{ value: 'yes', label }] })) === 'yes';
