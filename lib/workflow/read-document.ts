import { LineCounter, parseDocument, visit } from "yaml";
import { messageOf, RequestError } from "@/lib/contract/errors";
import { isJsonObject, type Json, type JsonObject } from "@/lib/contract/json";
import { exceededLimit, pastLimit, type Limits } from "@/lib/contract/limits";

/** Lets a value through as a draft if it is an object within the limits. */
export function asDocument(value: unknown, limits: Limits): JsonObject {
  if (!isJsonObject(value)) {
    const message = "A workflow document is an object with a name and nodes.";
    throw new RequestError(422, "invalid_document", message);
  }
  const tooMany = Array.isArray(value.nodes) && value.nodes.length > limits.documentNodes;
  const exceeded = tooMany ? "documentNodes" : exceededLimit(value, limits, "documentBytes");
  if (!exceeded) return value;
  throw documentTooLarge(limits, exceeded);
}

export function documentTooLarge(
  limits: Limits,
  limit: keyof Limits = "documentBytes",
): RequestError {
  return new RequestError(413, "limit_exceeded", `The document ${pastLimit(limits, limit)}`);
}

/** Reads a workflow file, which may be JSON or YAML whatever its name. */
export function readDocument(text: string, limits: Limits): JsonObject {
  if (text.length > limits.documentBytes) throw documentTooLarge(limits);
  const source = withoutWrapping(text);
  if (source.trim() === "") throw malformed("The document is empty.");
  return asDocument(tryJson(source) ?? parseYaml(source), limits);
}

/** Blanks what came along with the document, keeping its lines where they are: a code fence, // comments. */
function withoutWrapping(text: string): string {
  let source = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  if (source.startsWith("```")) source = source.trimEnd().replace(/^```.*|\n```$/g, "");
  const uncommented = source.replace(/^[ \t]*\/\/.*$/gm, "");
  return uncommented.trimStart().startsWith("{") ? uncommented : source;
}

function tryJson(source: string): Json | undefined {
  try {
    return JSON.parse(source) as Json;
  } catch {
    return undefined;
  }
}

function parseYaml(source: string): Json {
  const lineCounter = new LineCounter();
  const at = (offset: number): string => `Line ${lineCounter.linePos(offset).line}`;
  try {
    const parsed = parseDocument(source, {
      lineCounter,
      merge: true,
      prettyErrors: false,
    });
    const [error] = parsed.errors;
    if (error) {
      const line = source.slice(source.lastIndexOf("\n", error.pos[0]) + 1).split("\n", 1)[0];
      const cause = line?.includes("\u00A0")
        ? "it has a no-break space where a plain one belongs"
        : error.message;
      throw malformed(`${at(error.pos[0])} is not valid JSON or YAML: ${cause}.`);
    }
    visit(parsed, {
      Scalar: (_role, scalar) => {
        const { value, source: typed = "" } = scalar;
        if (typeof value !== "number") return;
        if (/^0\d+$/.test(typed)) scalar.value = typed;
        else if (
          !Number.isFinite(value) ||
          (/^-?\d+$/.test(typed) && !Number.isSafeInteger(value))
        ) {
          throw malformed(
            `${at(scalar.range?.[0] ?? 0)}: ${typed} cannot be kept as a number. Put quotes around it.`,
          );
        }
      },
      // To YAML, a bare {{ … }} is an object whose key is an object.
      Map: (role, map) => {
        if (role !== "key") return;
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

function malformed(message: string): RequestError {
  return new RequestError(400, "malformed_document", message);
}
