import { tagsSchema } from "../groups";
import type { JsonObject } from "../json";
import { accessSchema, WAYS_IN, type WayIn } from "./document";

/** What a document says of who may run it, and of how it is filed. */
export interface Access {
  waysIn: readonly WayIn[];
  /** Empty when it is open to everybody. */
  groups: string[];
  /** Every agent's call of it waits for a person. */
  needsApproval: boolean;
  tags: string[];
}

/** A fault in one of these keys is a problem of the document, so it then neither runs nor publishes. */
export function readAccess(document: JsonObject): Access {
  const access = accessSchema.safeParse(document.access).data;
  return {
    waysIn: access?.via ?? WAYS_IN,
    groups: access?.groups ?? [],
    needsApproval: access?.approval ?? false,
    tags: tagsSchema.safeParse(document.tags).data ?? [],
  };
}
