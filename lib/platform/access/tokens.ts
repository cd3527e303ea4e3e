// The secrets of keys and invitations. They are random enough for a plain hash to protect them.
import { createHash, randomBytes } from "node:crypto";

/** Hexadecimal, so that a double click selects all of it. */
export function newToken(): string {
  return randomBytes(24).toString("hex");
}

export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
