import { z } from "zod";
import { refusalReply, type Refusal } from "../refusal";

export const errorSchema = z.object({
  jsonrpc: z.literal("2.0"),
  id: z.union([z.string(), z.number(), z.null()]),
  error: z.object({ code: z.int(), message: z.string(), data: z.unknown().optional() }),
});

const PARSE_ERROR = -32700;
const SERVER_ERROR = -32000;

export function errorReply({ status, code, message }: Refusal): Response {
  const error = {
    code: code === "malformed_json" ? PARSE_ERROR : SERVER_ERROR,
    message,
    data: { code },
  };
  const response = refusalReply({ jsonrpc: "2.0", id: null, error }, { status, code });
  if (status === 401) response.headers.set("www-authenticate", "Bearer");
  if (status === 405) response.headers.set("allow", "POST");
  return response;
}
