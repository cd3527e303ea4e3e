import type { JsonObject } from "@/lib/contract/json";

export function describeApi(): JsonObject {
  return { openapi: "3.1.0", info: { title: "Switchboard", version: "1" }, paths: {} };
}
