// A place in a list that is ordered by a time and then by an id.
import { z } from "zod";
import { RequestError } from "@/lib/contract/errors";

const cursorSchema = z.tuple([z.iso.datetime({ precision: 3 }).regex(/^[1-9]/), z.guid()]);

export function writeCursor(time: string, id: string): string {
  return Buffer.from(`${time} ${id}`).toString("base64url");
}

export function readCursor(cursor: string): [time: string, id: string] {
  const parsed = cursorSchema.safeParse(Buffer.from(cursor, "base64url").toString().split(" "));
  if (parsed.success) return parsed.data;
  throw new RequestError(400, "invalid_cursor", "The cursor is not one that this list gave out.");
}
