import type { ModelMessage, ModelRequest } from "@/lib/core/model";
import type { ModelFailure } from "./failure";

/** A server that knows only text complains of the list of parts, and not of the image in it. */
const ABOUT_IMAGES = /image|vision|multi.?modal|mmproj|content\b.*\bstring|string\b.*\bcontent/i;
const TOO_LARGE = 413;

export function imageUrlsOf(message: ModelMessage, { imageUrls }: ModelRequest): string[] {
  const images = message.role === "user" ? (message.images ?? []) : [];
  return images.flatMap(({ id }) => imageUrls?.get(id) ?? []);
}

export function refusesImages(
  { code, detail, facts }: ModelFailure,
  request: ModelRequest,
): boolean {
  if (!request.imageUrls?.size || code !== "model_error") return false;
  return facts.status === TOO_LARGE || ABOUT_IMAGES.test(detail);
}
