import { textOf, type JsonObject } from "@/lib/core/json";
import type { NodeKind } from "@/lib/core/node-definition";
import { ANY, arrayOf, INTEGER, OBJECT, objectWith, TEXT } from "@/lib/core/shape";
import { firstLine } from "../card-text";

export const kind: NodeKind = {
  label: "HTTP",
  summary: "Calls a web service.",
  look: { icon: "globe", tint: "info" },
  palette: { group: "Data and tools", place: 3 },
  idBase: "http",
  summarize: (config) => {
    const { base_url, url } = config;
    const address = firstLine(textOf(base_url) + textOf(url)).replace(/^https?:\/\//, "");
    return address ? `${methodOf(config)} ${address}` : "No address yet";
  },
  pure: false,
  call: { writes: (config) => methodOf(config) !== "GET" },
  templates: ["base_url", "url", "headers", "query", "parameters.*.value", "body"],
  links: [{ path: "credential", kind: "credential" }],
  output: ({ paginate }) =>
    objectWith({
      status: INTEGER,
      headers: { ...OBJECT, additionalProperties: TEXT },
      body: ANY,
      ...(paginate ? { items: arrayOf(ANY) } : {}),
    }),
};

export function methodOf({ method }: JsonObject): string {
  return textOf(method).toUpperCase() || "GET";
}
