/** The part of a project that links, files and saved work store alike. The page loads this after its first paint. */
import * as z from 'zod/mini';
import { isFileName, ProjectError } from './project';

const count = z.int().check(z.nonnegative());
const positive = z.int().check(z.positive());
const dataName = { slot: z.optional(z.string()), name: z.string() };

/**
 * Version 1 of a stored project; each container says how it holds a data file's content.
 * Unknown fields are dropped, so a later release can add optional ones without a new version.
 */
export const storedProject = <Content extends z.core.$ZodShape>(content: Content) =>
  z.object({
    name: z.string(),
    files: z.record(z.string().check(z.refine(isFileName)), z.string()),
    params: z.record(z.string(), z.union([z.number(), z.string(), z.boolean()])),
    preset: z.optional(z.string()),
    seed: z.optional(z.int()),
    variants: z.optional(z.array(z.string())),
    repeats: z.optional(positive),
    loopBudget: z.optional(positive),
    data: z.array(z.object({ ...dataName, ...content })),
    missingData: z.optional(z.array(z.object({ ...dataName, size: count, hash: z.string() }))),
  });

/** Checks `value` against `schema`. `subject` starts the message, as in "This link". */
export function parseStored<Value>(schema: z.ZodMiniType<Value>, value: unknown, subject: string): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const field = result.error.issues[0].path.join('.') || 'its content';
  throw new ProjectError(`${subject} is damaged: ${field} is missing or not valid.`);
}
