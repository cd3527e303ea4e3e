import type { Context } from "hono";
import { refusalOf, retryAfter } from "./refusal";
import { reply } from "./request";

export function errorReply(thrown: Error, c?: Context): Response {
  const { status, ...error } = refusalOf(thrown, c);
  const response = reply({ error }, status);
  const seconds = retryAfter({ status, code: error.code });
  if (seconds) response.headers.set("retry-after", String(seconds));
  return response;
}
