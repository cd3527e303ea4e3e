import type { Context } from "hono";
import { refusalOf, refusalReply } from "./refusal";

export function errorReply(thrown: Error, c?: Context): Response {
  const { status, ...error } = refusalOf(thrown, c);
  return refusalReply({ error }, { status, code: error.code });
}
