import type { JsonObject } from "@/lib/core/json";

/** One thing that an outside service can do, from which one workflow is made. */
export interface Operation {
  /** Such as `GET /pets/{id}`, or a tool's name. A later import finds the workflow by it. */
  key: string;
  /** The `operationId`, or a tool's name. */
  id: string | null;
  name: string;
  description: string;
  tags: string[];
  writes: boolean;
  inputSchema: JsonObject;
  /** Of the node that makes the call. */
  config: JsonObject;
  /** Where the document says that it is. It counts only for a new workflow. */
  server?: string;
}

export interface Skipped {
  operation: string;
  operation_id: string | null;
  reason: string;
}

export interface Listing {
  /** The service's. */
  name: string;
  /** The keys of all that it offers, chosen or not. */
  offered: string[];
  operations: Operation[];
  skipped: Skipped[];
  warnings: { code: string; message: string }[];
}

/** Its message is the reason why one operation cannot be imported. */
export class Unsupported extends Error {}
