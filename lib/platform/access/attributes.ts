import { exceededLimit } from "@/lib/core/limits";
import { jsonObject } from "@/lib/core/parse";
import { settings } from "@/lib/platform/settings/settings";

/** Each of the member's runs keeps a copy. */
const MOST_BYTES = 16 * 1024;

/** What an admin says of a member. */
export const attributesSchema = jsonObject.refine(
  (attributes) => !exceededLimit(attributes, { ...settings().limits, payloadBytes: MOST_BYTES }),
  `must be at most ${MOST_BYTES / 1024} KB of JSON, within the limit on nesting`,
);
