// A job, since megabytes of YAML take seconds to read.
import { parse } from "yaml";
import { messageOf, StepError } from "@/lib/core/errors";
import { groupBy } from "@/lib/core/group-by";
import { asText, listOf, objectOf, own, textOf, type JsonObject } from "@/lib/core/json";
import { tryJson } from "@/lib/core/json-text";
import { MEGABYTE } from "@/lib/core/limits";
import { withoutWrapping } from "@/lib/core/workflow/read-document";
import { addOperation, choose } from "./choose";
import { toOperation, type Entry } from "./openapi-operation";
import { Unsupported, type Listing } from "./operation";
import { inWords, plainProse } from "./prose";
import { resolved } from "./references";
import { swaggerServer } from "./swagger";

const METHOD = /^(get|put|post|delete|options|head|patch|trace|query)$/;
/** Each workflow gets its own copy of the schemas that the document shares. */
const MOST_BYTES = 50 * MEGABYTE;

export interface OpenApiJob {
  document: string | JsonObject;
  /** Where it came from. Its servers may be relative to that. */
  address: string | null;
  wanted: string[] | null;
}

export function readOpenApi({ document, address, wanted }: OpenApiJob): Listing {
  const root = rootOf(document);
  const schemes = Object.values(
    objectOf(objectOf(root.components).securitySchemes ?? root.securityDefinitions),
  );
  const keys = schemes.map(objectOf).filter(({ type }) => type === "apiKey");
  const keyHeaders = keys
    .filter((it) => it.in === "header")
    .map((it) => textOf(it.name).toLowerCase());
  const name = plainProse(objectOf(root.info).title, 100) || "API";
  const listing: Listing = { name, offered: [], operations: [], skipped: [], warnings: [] };
  if (keys.length > 0 && keys.length === schemes.length && keys.every((it) => it.in === "query")) {
    const message = "This API takes its key in the query, where no credential can put it.";
    listing.warnings.push({ code: "key_in_query", message });
  }
  const entries = entriesOf(root, listing);
  listing.offered = entries.map(({ key }) => key);
  let bytes = 0;
  for (const entry of choose(entries, wanted)) {
    addOperation(listing, entry, () => {
      const operation = {
        ...toOperation(entry, root, keyHeaders),
        server: serverOf(entry, root, address),
      };
      bytes += JSON.stringify(operation).length;
      return operation;
    });
    if (bytes <= MOST_BYTES) continue;
    const message = `The workflows would come to more than ${MOST_BYTES / MEGABYTE} MB. Name fewer in "operations".`;
    throw new StepError("limit_exceeded", message);
  }
  // Models and people choose by name, and documents often give several operations one summary.
  for (const alike of groupBy(listing.operations, (it) => it.name).values())
    for (const it of alike.length > 1 ? alike : [])
      it.name += ` (${inWords(it.id ?? "") || plainProse(it.key, 100)})`.slice(0, 110);
  return listing;
}

function rootOf(document: OpenApiJob["document"]): JsonObject {
  const root = objectOf(
    typeof document === "string" ? parseText(withoutWrapping(document)) : document,
  );
  const version = String(root.openapi ?? root.swagger ?? "");
  if (/^[23](\.|$)/.test(version)) return root;
  const fault = version
    ? `It is of version ${version.slice(0, 20)}`
    : 'It has no key "openapi" or "swagger"';
  throw new StepError(
    "invalid_document",
    `This is not an OpenAPI document of version 2.0 to 3.1. ${fault}.`,
  );
}

function parseText(text: string): unknown {
  if (text.trimStart().startsWith("<")) {
    const message =
      "This is a web page, and not an OpenAPI document. Look for its link to a .json or .yaml file.";
    throw new StepError("invalid_document", message);
  }
  try {
    // Aliases are shared and never written out whole, so their number needs no bound.
    return (
      tryJson(text) ??
      parse(text, { merge: true, uniqueKeys: false, maxAliasCount: -1, logLevel: "error" })
    );
  } catch (error) {
    const cause = messageOf(error).split("\n", 1)[0]?.replace(/:$/, "");
    throw new StepError("invalid_document", `The document is not valid JSON or YAML: ${cause}.`);
  }
}

function entriesOf(root: JsonObject, { skipped }: Listing): Entry[] {
  return Object.entries(objectOf(root.paths)).flatMap(([path, item]) => {
    try {
      const pathItem = path.startsWith("x-") ? {} : resolved(item, root);
      return Object.keys(pathItem)
        .filter((key) => METHOD.test(key))
        .map((key) => {
          const [method, written] = [key.toUpperCase(), objectOf(pathItem[key])];
          return {
            key: `${method} ${path}`,
            id: textOf(written.operationId) || null,
            method,
            path,
            pathItem,
            written,
          };
        });
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      skipped.push({ operation: path, operation_id: null, reason: error.message });
      return [];
    }
  });
}

function serverOf(
  { written, pathItem }: Entry,
  root: JsonObject,
  address: string | null,
): string | undefined {
  const { url, variables } = objectOf(
    [written, pathItem, root].flatMap((it) => listOf(it.servers))[0],
  );
  const given = root.swagger ? swaggerServer(root) : textOf(url) || "/";
  const filled = given.replace(/\{([^{}]+)\}/g, (whole, name: string) =>
    asText(objectOf(own(objectOf(variables), name)).default ?? whole),
  );
  if (/[{}]/.test(filled) || !URL.canParse(filled, address ?? undefined)) return undefined;
  const { protocol, origin, pathname } = new URL(filled, address ?? undefined);
  return /^https?:$/.test(protocol) ? origin + pathname.replace(/\/$/, "") : undefined;
}
