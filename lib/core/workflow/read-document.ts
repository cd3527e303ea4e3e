import { isScalar, LineCounter, parseDocument, visit, type YAMLError, type YAMLMap } from "yaml";
import { messageOf, RequestError } from "../errors";
import { isJsonObject, listOf, type Json, type JsonObject } from "../json";
import { isLongNumber, tryJson } from "../json-text";
import { exceededLimit, nestsDeeperThan, overLimit, type Limits } from "../limits";
import { exceededYamlLimit, mostYamlValues } from "../yaml-limits";
import { mapSchema } from "./input-schema";

/** Lets a value through as a draft if it is an object within the limits. */
export function asDocument(value: unknown, limits: Limits): JsonObject {
  if (!isJsonObject(value)) {
    const message = "A workflow document is an object with a name and nodes.";
    throw new RequestError(422, "invalid_document", message);
  }
  const tooMany = Array.isArray(value.nodes) && value.nodes.length > limits.documentNodes;
  const exceeded = tooMany ? "documentNodes" : exceededLimit(value, limits, "documentBytes");
  if (exceeded) throw documentTooLarge(limits, exceeded);
  if (schemaFields(value) > limits.documentFields) throw documentTooLarge(limits, "documentFields");
  // Prisma would drop this key without a word.
  if (/[{,]"__proto__":/.test(JSON.stringify(value))) {
    throw new RequestError(422, "invalid_document", 'A document cannot have a key "__proto__".');
  }
  return value;
}

/** Counts the schemas inside the schemas of its nodes, each of which costs time to compile. */
export function schemaFields({ nodes }: JsonObject): number {
  const configs = listOf(nodes).map((node) => isJsonObject(node) && node.config);
  let count = 0;
  for (const config of configs.filter(isJsonObject)) {
    const { input_schema, form, output_fields } = config;
    const declared = output_fields && { properties: output_fields };
    for (const schema of [input_schema, form, declared].filter(isJsonObject))
      count += partsOf(schema) - 1;
  }
  return count;
}

function partsOf(schema: JsonObject): number {
  let count = 0;
  mapSchema(schema, (part) => {
    count += 1;
    return part;
  });
  return count;
}

export function documentTooLarge(
  limits: Limits,
  limit: keyof Limits = "documentBytes",
): RequestError {
  return overLimit("The document", limits, limit);
}

/** Reads a workflow file, which may be JSON or YAML whatever its name. */
export function readDocument(text: string, limits: Limits): JsonObject {
  if (text.length > limits.documentBytes) throw documentTooLarge(limits);
  const source = withoutWrapping(text);
  if (source.trim() === "") throw malformed("The document is empty.");
  if (/^\s*[{[]/.test(source) && nestsDeeperThan(source, limits.jsonDepth))
    throw documentTooLarge(limits, "jsonDepth");
  const json = tryJson(source);
  if (json !== undefined) return asDocument(json, limits);
  const exceeded = exceededYamlLimit(source, limits);
  if (exceeded === "yamlValues") throw tooManyValues(limits);
  if (exceeded) throw documentTooLarge(limits, exceeded);
  return asDocument(parseYaml(source), limits);
}

function tooManyValues(limits: Limits): RequestError {
  const message = `The document has more than ${mostYamlValues(limits)} keys and values, so it must be strictly valid JSON. SWITCHBOARD_MAX_DOCUMENT_MB raises this limit.`;
  return new RequestError(413, "limit_exceeded", message);
}

/** Blanks what came along with the document, keeping its lines where they are: a code fence, // comments. */
export function withoutWrapping(text: string): string {
  let source = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  if (source.startsWith("```")) source = source.trimEnd().replace(/^```.*|\n```$/g, "");
  const uncommented = source.replace(/^[ \t]*\/\/.*$/gm, "");
  return uncommented.trimStart().startsWith("{") ? uncommented : source;
}

function parseYaml(source: string): Json {
  const lineCounter = new LineCounter();
  const at = (offset: number): string => `Line ${lineCounter.linePos(offset).line}`;
  const isJson = source.trimStart().startsWith("{");
  try {
    const parsed = parseDocument(source, {
      lineCounter,
      merge: true,
      // The library's own check takes quadratic time.
      uniqueKeys: false,
      prettyErrors: false,
    });
    const [error] = parsed.errors;
    if (error) {
      const line = source.slice(source.lastIndexOf("\n", error.pos[0]) + 1).split("\n", 1)[0];
      throw malformed(`${at(error.pos[0])} is not valid JSON or YAML: ${causeOf(error, line)}.`);
    }
    visit(parsed, {
      Scalar: (_role, scalar) => {
        const { value, source: typed = "" } = scalar;
        // In YAML such a text may well be a quotation, and is kept.
        if (isJson && scalar.type === "PLAIN" && /^[“”„‘’]/.test(typed)) {
          throw malformed(`${at(scalar.range?.[0] ?? 0)} has curly quotes. Use straight ones: ".`);
        }
        if (typeof value !== "number") return;
        // A hexadecimal or octal number can be too long as well.
        const isLong = /^0[xo]/.test(typed) ? !Number.isSafeInteger(value) : isLongNumber(typed);
        if (isLong || /^0\d+$/.test(typed)) scalar.value = typed;
        else if (!Number.isFinite(value))
          throw malformed(`${at(scalar.range?.[0] ?? 0)}: JSON has no number ${typed}.`);
      },
      // To YAML, a bare {{ … }} is an object whose key is an object.
      Map: (role, map) => {
        if (role !== "key") return refuseRepeatedKey(map, at);
        throw malformed(
          `${at(map.range?.[0] ?? 0)}: put quotes around a value that starts with {{.`,
        );
      },
    });
    // Through JSON, so that what is checked is what will be stored.
    return JSON.parse(JSON.stringify(parsed.toJS() ?? null)) as Json;
  } catch (error) {
    if (error instanceof RequestError) throw error;
    throw malformed(`The document is not valid JSON or YAML: ${messageOf(error)}`);
  }
}

function causeOf({ code, message }: YAMLError, line = ""): string {
  if (line.includes("\u00A0")) return "it has a no-break space where a plain one belongs";
  if (/(^|[:,[{])\s*[“”„]/.test(line)) return "it has curly quotes where straight ones belong";
  return code === "MULTIPLE_DOCS" ? "a file holds one workflow, and a second starts here" : message;
}

function refuseRepeatedKey(map: YAMLMap, at: (offset: number) => string): void {
  const seen = new Set<string>();
  for (const { key } of map.items) {
    if (!isScalar(key) || typeof key.value === "symbol") continue;
    const name = String(key.value);
    if (seen.has(name))
      throw malformed(`${at(key.range?.[0] ?? 0)} gives the key "${name}" a second time.`);
    seen.add(name);
  }
}

function malformed(message: string): RequestError {
  return new RequestError(400, "malformed_document", message);
}
