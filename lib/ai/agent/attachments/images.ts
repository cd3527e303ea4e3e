import type { FileValue } from "@/lib/core/file";
import { MEGABYTE } from "@/lib/core/limits";
import type { ModelMessage } from "@/lib/core/model";
import { fileBytes } from "@/lib/files/stored/store";

const MOST_IMAGES = 20;
const IMAGE_MEGABYTES = 10;
const TOTAL_MEGABYTES = 20;
const MEDIA_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/** By id, why an image is not shown to the model. The latest have the first claim on the room. */
export function withheldImages(images: FileValue[]): Map<string, string> {
  const withheld = new Map<string, string>();
  let count = 0;
  let bytes = 0;
  for (const image of images.toReversed()) {
    const isFull = count === MOST_IMAGES || bytes + image.size > TOTAL_MEGABYTES * MEGABYTE;
    const reason =
      faultOf(image) ??
      (isFull &&
        `a model gets the latest ${MOST_IMAGES} images, up to ${TOTAL_MEGABYTES} MB in all. Attach it again to ask about it`);
    if (reason) {
      withheld.set(image.id, `The image was not shown to the model: ${reason}.`);
      continue;
    }
    count += 1;
    bytes += image.size;
  }
  return withheld;
}

function faultOf({ media_type, size }: FileValue): string | null {
  if (!MEDIA_TYPES.includes(media_type))
    return "models take PNG, JPEG, GIF and WebP. Save it as one of those";
  return size > IMAGE_MEGABYTES * MEGABYTE
    ? `it is larger than ${IMAGE_MEGABYTES} MB. Attach a smaller copy`
    : null;
}

/** Read for each request, so that no checkpoint holds bytes. One deleted meanwhile is left out. */
export async function imageUrlsFor(messages: ModelMessage[]): Promise<Map<string, string>> {
  const images = messages.flatMap((message) => (message.role === "user" && message.images) || []);
  const urls = new Map<string, string>();
  for (const { id, media_type } of images) {
    const bytes = await fileBytes(id);
    if (bytes.length > 0) urls.set(id, `data:${media_type};base64,${bytes.toString("base64")}`);
  }
  return urls;
}
