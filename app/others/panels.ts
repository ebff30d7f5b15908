/** What each panel can show of other people's results. */
export const SHOWN_OF_OTHERS = { Result: 'report', Timing: 'report', Timeline: 'report', Sweep: 'sweep' } as const;

export type SharedPanel = keyof typeof SHOWN_OF_OTHERS;
