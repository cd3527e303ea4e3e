import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import { settings } from "@/lib/platform/settings/settings";

/** The instance's secret for one purpose, in hexadecimal. It tells nothing of any other. */
export function secretFor(purpose: string): string {
  return createHmac("sha256", settings().secret).update(purpose).digest("hex");
}

/** The time that it takes does not tell how much of a guess was right. */
export function isSameSecret(given: string, expected: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(expected));
}
