import { z } from "zod";

interface PageKeys<Item extends z.ZodType> {
  data: z.ZodArray<Item>;
  next_cursor: z.ZodNullable<z.ZodString>;
}

export function pageKeys<Item extends z.ZodType>(item: Item): PageKeys<Item> {
  return {
    data: z.array(item),
    next_cursor: z.string().nullable().describe("The `cursor` of the next page. Null on the last."),
  };
}

export function listOf(item: z.ZodType): z.ZodType {
  return z.object(pageKeys(item));
}
