import { abridged } from "@/lib/core/json";
import type { ConnectionSecrets } from "@/lib/projects/stored-connection";

/** Hiding anything shorter would garble the message, and protect nothing. */
const SHORTEST_SECRET = 4;

/** A server may echo the key or a header. The cut comes last, so that it leaves no half of one. */
export function safeQuote(text: string, secrets: ConnectionSecrets, length: number): string {
  const safe = redact(text, secrets).replace(/\s+/g, " ").trim();
  return abridged(safe, length);
}

function redact(text: string, { apiKey, headers }: ConnectionSecrets): string {
  const values = [apiKey ?? "", ...Object.values(headers)];
  const forms = values.flatMap((value) => {
    const token = value.replace(/^(bearer|basic|token) /i, "");
    return [token, JSON.stringify(token).slice(1, -1), encodeURIComponent(token)];
  });
  return forms
    .filter((form) => form.length >= SHORTEST_SECRET)
    .sort((first, second) => second.length - first.length)
    .reduce((safe, form) => safe.replaceAll(form, "[redacted]"), text);
}
