import { buffer } from "node:stream/consumers";
import { decodeText } from "@/lib/core/decode-text";
import type { Limits } from "@/lib/core/limits";
import { officeParts } from "../zip";
import { parseXml, type Part } from "./word/xml";

export type PartReader = (name: string) => Promise<Part | undefined>;

/** Opens an office file, whose XML parts are then parsed as they are asked for. */
export async function openXmlParts(bytes: Uint8Array, limits: Limits): Promise<PartReader> {
  const entries = new Map((await officeParts(bytes, limits)).map((entry) => [entry.name, entry]));
  return async (name) => {
    const entry = entries.get(name);
    return entry && parseXml(decodeText(await buffer(entry.chunks())));
  };
}
