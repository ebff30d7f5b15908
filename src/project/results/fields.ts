/** Bounded pieces of a schema, and builders that make the type checker hold a schema to its type. */
import * as z from 'zod/mini';

/** Every field of `Value` needs an entry, the optional ones too. Fields that it lacks are dropped from the data. */
export type Fields<Value> = { [Key in keyof Value]-?: z.ZodMiniType<Value[Key]> };

export const object = <Value>(fields: Fields<Value>) =>
  z.object(fields as z.core.$ZodShape) as unknown as z.ZodMiniType<Value>;

/** Every member of the union needs an entry. */
export const oneOf = <Value extends string>(members: Record<Value, true>) =>
  z.enum(Object.keys(members)) as unknown as z.ZodMiniType<Value>;

/** For an optional field that does not travel. */
export const leftOut = z.optional(
  z.pipe(
    z.unknown(),
    z.transform(() => undefined),
  ),
);

/** The length is checked first, so that a huge list is refused without a look at its items. */
export const list = <Item>(item: z.ZodMiniType<Item>, most: number, least = 0) =>
  z.pipe(z.array(z.any()).check(z.minLength(least), z.maxLength(most)), z.array(item));

/** Keeps the first `most`. */
export const firstOf = <Item>(item: z.ZodMiniType<Item>, most: number) =>
  z.pipe(z.array(z.any()).check(z.overwrite((items: unknown[]) => items.slice(0, most))), z.array(item));

const cutAt = (most: number) =>
  z.string().check(z.overwrite((text: string) => (text.length > most ? `${text.slice(0, most - 1)}…` : text)));

export const name = cutAt(200);
export const prose = cutAt(4000);
export const flag = z.optional(z.boolean());

export const record = <Value>(value: z.ZodMiniType<Value>, most: number) =>
  z.record(z.string().check(z.maxLength(200)), value).check(z.refine((all) => Object.keys(all).length <= most));

export const amount = z.number().check(z.gte(0), z.lte(1e30));
export const count = z.int().check(z.gte(0));

/** Six digits are more than any clock gives, and make a link far shorter than seventeen. */
const timeFrom = (least: number) =>
  z.number().check(
    z.gte(-1),
    z.lte(1e10),
    z.overwrite((ms: number) => (ms < 1e-7 ? least : Number(ms.toPrecision(6)))),
  );

export const ms = timeFrom(0);
/** A time that charts divide by, or put on a logarithmic axis. */
export const positiveMs = timeFrom(1e-7);
