import { z } from "zod";
import { closedObject, parseRequest } from "@/lib/core/parse";

/** The part of a route's declaration for deleting something that workflows may use. */
export const deletion = {
  description: "One that a workflow uses is a 409 `in_use` with `used_by`, unless `force` is true.",
  query: closedObject({ force: z.enum(["true", "false"]).optional() }),
};

export function isForced(query: unknown): boolean {
  return parseRequest(deletion.query, query).force === "true";
}
