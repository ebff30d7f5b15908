/** What saved work holds of one project. Only reading needs it, so it loads on demand and a write never waits for it. */
import * as z from 'zod/mini';
import { parseStored, storedProject } from './schema';

const recordSchema = z.object({
  version: z.int(),
  id: z.string(),
  /** Counts the writes, so that a tab notices another's. */
  revision: z.int(),
  savedAt: z.number(),
  /** The user has run this TypeScript to its end, so it may be loaded without asking. */
  vetted: z.boolean(),
  /** It is among the recently deleted. Saving it again brings it back. */
  deletedAt: z.optional(z.number()),
  project: storedProject({ key: z.string() }),
});

export type SavedRecord = z.infer<typeof recordSchema>;

export const parseRecord = (stored: unknown) => parseStored(recordSchema, stored, 'This saved project');
