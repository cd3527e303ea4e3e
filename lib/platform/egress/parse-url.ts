import { StepError } from "@/lib/core/errors";
import { cutText } from "@/lib/core/json";

export function parseUrl(text: string, subject: string, base?: URL): URL {
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : null;
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new StepError("invalid_url", `${subject} is not a valid http:// or https:// URL.`);
}

/** An address whose references have been filled in. */
export function webAddress(text: string): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  const message = `"${cutText(text, 200)}" is not an http:// or https:// address.`;
  throw new StepError("invalid_url", message);
}
