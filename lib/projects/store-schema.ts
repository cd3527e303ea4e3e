import { z } from "zod";
import { DEFAULT_LIMITS, exceededLimit } from "@/lib/core/limits";
import { closedObject, jsonValue, plainText } from "@/lib/core/parse";
import { timestamp } from "@/lib/core/view-schemas";

const VALUE_LIMITS = { ...DEFAULT_LIMITS, payloadBytes: 256 * 1024, jsonDepth: 32 };

export const storeKeySchema = plainText(300).min(1);

export const storeValueSchema = closedObject({
  value: jsonValue.refine(
    (json) => !exceededLimit(json, VALUE_LIMITS),
    "must be at most 256 KB, nested at most 32 deep",
  ),
});

export const storeInputSchema = storeValueSchema.extend({ key: storeKeySchema });

export const storeEntrySchema = z
  .object({
    id: z.string(),
    key: z.string(),
    value: jsonValue.describe("Null if none was set."),
    seen: z.int().describe("How many items `filter_new` remembers under the key."),
    created_at: timestamp,
    updated_at: timestamp,
  })
  .meta({ id: "StoreEntry" });

export type StoreEntryView = z.infer<typeof storeEntrySchema>;
