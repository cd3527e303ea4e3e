// Parsed YAML takes hundreds of bytes for each sign, so a long text is judged by its tokens first.
import { CST, Lexer, parseDocument } from "yaml";
import type { Json } from "./json";
import { DEFAULT_LIMITS, exceededLimit, type Limits } from "./limits";

/** Cheap to parse and to write out, even at the hundred copies that the library lets aliases make. */
const LONGEST_UNSCANNED = 64 * 1024;

/** What a key or a value counts for against a document's size. Parsing one takes about a kilobyte. */
const BYTES_PER_VALUE = 32;
const VALUE_TOKEN = /^(text|alias|.*-scalar|flow-.*-start|seq-item-ind|explicit-key-ind)$/;

export function mostYamlValues({ documentBytes }: Limits): number {
  return Math.floor(documentBytes / BYTES_PER_VALUE);
}

/** Whether a text, which may be JSON, has more values than the YAML parser is given by default. */
export function isTooWideToParse(text: string): boolean {
  let room = mostYamlValues(DEFAULT_LIMITS);
  if (text.length <= room) return false;
  for (const token of tokensOf(text)) if (isValue(token) && --room < 0) return true;
  return false;
}

function isValue({ type }: Token): boolean {
  return VALUE_TOKEN.test(type ?? "");
}

interface Token {
  type: CST.TokenType | "text" | null;
  source: string;
  column: number;
}

/** The limit that a document's text is plainly past, or null. What passes must still be measured. */
export function exceededYamlLimit(
  text: string,
  limits: Limits,
): keyof Limits | "yamlValues" | null {
  if (text.length <= LONGEST_UNSCANNED) return null;
  if (text.length > limits.documentBytes) return "documentBytes";
  const depthAt = depthCounter();
  const nodesAt = nodeCounter();
  let hasAliases = false;
  let room = mostYamlValues(limits);
  for (const token of tokensOf(text)) {
    if (depthAt(token) > limits.jsonDepth) return "jsonDepth";
    if (nodesAt(token) > limits.documentNodes) return "documentNodes";
    if (isValue(token) && --room < 0) return "yamlValues";
    hasAliases ||= token.type === "alias";
  }
  return hasAliases ? exceededByAliases(text, limits) : null;
}

function* tokensOf(text: string): Generator<Token> {
  let column = 0;
  let isText = false;
  for (const source of new Lexer().lex(text)) {
    const type: Token["type"] = isText ? "text" : CST.tokenType(source);
    // The lexer announces unquoted text with a mark, which takes no room in the line.
    isText = type === "scalar";
    if (isText || type === "doc-mode") continue;
    yield { type, source, column };
    const lineEnd = source.lastIndexOf("\n");
    column = lineEnd < 0 ? column + source.length : source.length - lineEnd - 1;
  }
}

/** Counts brackets, and lists opened within one line. Nesting by indentation pays its way in bytes. */
function depthCounter(): (token: Token) => number {
  let brackets = 0;
  let inLine = 0;
  return ({ type, column }) => {
    if (column === 0) inLine = 0;
    if (type === "flow-seq-start" || type === "flow-map-start") brackets++;
    else if (type === "flow-seq-end" || type === "flow-map-end") brackets--;
    else if (type === "seq-item-ind" || type === "explicit-key-ind") inLine += brackets ? 0 : 1;
    return brackets + inLine;
  };
}

/** Counts the dashes that stand in line under the top-level key `nodes`. */
function nodeCounter(): (token: Token) => number {
  let underNodes = false;
  let dashColumn: number | undefined;
  let count = 0;
  return ({ type, source, column }) => {
    if (column === 0 && (type === "text" || type?.endsWith("quoted-scalar"))) {
      // The content of a block of text starts in column 0 too, with its indentation.
      if (/^\S/.test(source)) underNodes = source === "nodes";
    } else if (underNodes && type === "seq-item-ind" && column === (dashColumn ??= column)) {
      count++;
    }
    return count;
  };
}

/** Aliases share what they name until the value is written out, so it can be measured before. */
function exceededByAliases(text: string, limits: Limits): keyof Limits | null {
  try {
    const value = parseDocument(text, { merge: true, uniqueKeys: false }).toJS() as Json;
    return exceededLimit(value, limits, "documentBytes");
  } catch {
    // Its reader says what is wrong, and where.
    return null;
  }
}
