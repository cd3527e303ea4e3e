import type { z } from "zod";
import type { Role } from "@/lib/platform/access/actor";

/** What the OpenAPI document says of one route. */
export interface Operation {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** In full, such as `/api/v1/projects/{id}/keys`. */
  path: string;
  /** Its `operationId`, such as `createKey`. */
  id: string;
  summary: string;
  description?: string;
  /** The least that a caller needs. */
  access: Role | "instance_admin" | "any_key" | "public";
  query?: z.ZodObject;
  headers?: z.ZodObject;
  /** The schema that the route parses its JSON body with. */
  body?: z.ZodType;
  /** Other media types that it takes, such as `application/yaml`. */
  otherBodies?: Record<string, z.ZodType>;
  /** Of success. 200 unless given. */
  status?: number;
  /** Further statuses of success, which have no body. */
  otherStatuses?: number[];
  /** Its JSON reply. */
  reply?: z.ZodType;
  /** Other media types that it answers in, such as `text/event-stream`. */
  otherReplies?: string[];
  /** The data of its server-sent events, by their names. */
  events?: Record<string, z.ZodType>;
  /** For an address that speaks another protocol: the shape of its errors. */
  errors?: z.ZodType;
}

/** A PATCH, and the PUT that does the same. */
export function withPut(patch: Operation): Operation[] {
  return [patch, { ...patch, method: "PUT", id: `${patch.id}WithPut` }];
}
