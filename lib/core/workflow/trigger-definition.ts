import { z } from "zod";
import type { JsonObject } from "../json";
import type { Timing } from "./cron";

export const triggerId = z
  .string()
  .regex(/^[\p{L}\p{N}_-]{1,100}$/u, 'must be up to 100 letters, digits, "-" and "_"');

export const SIGNATURE_SCHEMES = ["github", "stripe", "slack", "standard"] as const;

export type SignatureScheme = (typeof SIGNATURE_SCHEMES)[number];

/** How a request to a trigger's address is checked. */
export interface DeliveryRules {
  /** With which it must be signed. */
  credential?: string | null;
  /** Whose way of signing and sending it follows. Without one, the body alone is signed. */
  signature?: SignatureScheme | null;
  /** The reply waits for the run, and is its output and nothing else. */
  repliesWithOutput?: boolean;
  /** A second delivery with the same value in this header starts nothing. */
  dedupeHeader?: string | null;
}

/** All that the validator and the server know of a type of trigger. */
export interface TriggerDefinition<Entry> {
  /** Of its entry in the document's `triggers`. */
  schema: z.ZodType<Entry> & z.core.$ZodTypeDiscriminable;
  /** It gets a secret address at its first publish, and each request to that starts a run. */
  delivery?(entry: Entry): DeliveryRules;
  /** It starts a run at these times. */
  timing?(entry: Entry): Timing;
  /** The fields that it can give, of which Start gets those that it declares. */
  offers?: string[];
  /** The input of every run, where the document gives it. */
  input?(entry: Entry): JsonObject;
}
