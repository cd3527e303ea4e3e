import type { Json } from "../json";
import { parseExactly } from "../json-text";

export type Key = string | number;

/** A root and the way into it, such as `search.items[0].id`. */
export interface Reference {
  root: string;
  path: Key[];
  /** As it was written. */
  text: string;
  /** Where it starts in the text that held it. */
  offset: number;
  /** Where in `text` the root ends, and then each key. */
  ends: number[];
}

/** Alternatives joined by `??`. The first is always a reference. */
export type Expression = (Reference | { literal: Json })[];

export type Template = (string | Expression)[];

export class ReferenceSyntaxError extends Error {}

export const BUILT_IN_ROOTS = ["input", "previous", "user", "vars", "run", "trigger"];

/** The root that only a managed node has. */
export const TEAM_ROOT = "team";

const NAME = /[\p{L}\p{N}\p{M}_$-]+/uy;
const INDEX = /\[\s*(\d+)\s*\]/y;
const NUMBER_OR_WORD = /(?:-?(?:0|[1-9]\d*)(?:\.\d+)?|true|false|null)(?=\s|\?\?|\}\}|$)/y;
const SPACE = /\s*/y;

class Scanner {
  constructor(
    readonly text: string,
    public offset = 0,
  ) {}

  expression(): Expression {
    this.match(SPACE);
    const alternatives: Expression = [this.reference()];
    while (this.match(SPACE) && this.take("??")) {
      this.match(SPACE);
      alternatives.push(this.literal() ?? this.reference());
    }
    return alternatives;
  }

  take(token: string): boolean {
    if (!this.text.startsWith(token, this.offset)) return false;
    this.offset += token.length;
    return true;
  }

  fail(expected: string): never {
    const rest = this.text.slice(this.offset, this.offset + 20);
    throw new ReferenceSyntaxError(`expected ${expected} ${rest ? `at "${rest}"` : "at the end"}`);
  }

  private reference(): Reference {
    const offset = this.offset;
    const root = this.name();
    const path: Key[] = [];
    const ends = [root.length];
    for (let key = this.key(); key !== null; key = this.key()) {
      path.push(key);
      ends.push(this.offset - offset);
    }
    return { root, path, offset, ends, text: this.text.slice(offset, this.offset) };
  }

  private key(): Key | null {
    if (this.take(".")) return this.name();
    const index = this.match(INDEX);
    if (index) return Number(index[1]);
    if (!this.take("[")) return null;
    const key = this.quoted() ?? this.fail("a number or a quoted key");
    return this.take("]") ? key : this.fail('"]"');
  }

  private name(): string {
    return this.match(NAME)?.[0] ?? this.fail("a name");
  }

  private literal(): { literal: Json } | null {
    const quoted = this.quoted();
    if (quoted !== null) return { literal: quoted };
    if (this.take("[]")) return { literal: [] };
    const word = this.match(NUMBER_OR_WORD);
    return word ? { literal: parseExactly(word[0]) } : null;
  }

  private quoted(): string | null {
    const quote = this.text[this.offset];
    if (quote !== '"' && quote !== "'") return null;
    let end = this.offset + 1;
    while (end < this.text.length && this.text[end] !== quote)
      end += this.text[end] === "\\" ? 2 : 1;
    if (end >= this.text.length) this.fail("a closing quote");
    const inside = this.text.slice(this.offset + 1, end);
    try {
      const value = quote === "'" ? inside.replace(/\\(.)/g, "$1") : JSON.parse(`"${inside}"`);
      this.offset = end + 1;
      return value as string;
    } catch {
      return this.fail("text with valid escapes");
    }
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.offset;
    const found = pattern.exec(this.text);
    if (found) this.offset = pattern.lastIndex;
    return found;
  }
}

/** Splits text into its literal parts and its `{{ … }}`. */
export function parseTemplate(text: string): Template {
  const parts: Template = [];
  let offset = 0;
  for (let open = text.indexOf("{{"); open >= 0; open = text.indexOf("{{", offset)) {
    if (text[open - 1] === "\\") {
      parts.push(`${text.slice(offset, open - 1)}{{`);
      offset = open + 2;
      continue;
    }
    if (open > offset) parts.push(text.slice(offset, open));
    const scanner = new Scanner(text, open + 2);
    parts.push(scanner.expression());
    if (!scanner.take("}}")) scanner.fail('"}}"');
    offset = scanner.offset;
  }
  if (offset < text.length) parts.push(text.slice(offset));
  return parts;
}

/** Reads a field that holds a bare reference. Braces around it are a habit, and are let through. */
export function parseExpression(text: string): Expression {
  const scanner = new Scanner(text);
  const braced = scanner.take("{{");
  const expression = scanner.expression();
  if (braced && !scanner.take("}}")) scanner.fail('"}}"');
  if (scanner.offset < text.trimEnd().length) scanner.fail("the end of the reference");
  return expression;
}

/** The parts of a field's text, which is a template or, if `bare`, one expression. */
export function parseField(text: string, bare: boolean): Template {
  return bare ? [parseExpression(text)] : parseTemplate(text);
}

export function referencesIn(text: string, bare: boolean): Reference[] {
  return parseField(text, bare).flatMap((part) =>
    typeof part === "string" ? [] : part.filter((it) => "root" in it),
  );
}

/** For text that is still being typed: undefined if `read` meets a syntax error. */
export function ifReadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof ReferenceSyntaxError) return undefined;
    throw error;
  }
}

export function readableReferences(text: string, bare: boolean): Reference[] {
  return ifReadable(() => referencesIn(text, bare)) ?? [];
}

/** The reference one step further in. */
export function into(root: string, key: Key): string {
  const isName = typeof key === "string" && /^[\p{L}\p{N}_-]+$/u.test(key);
  return isName ? `${root}.${key}` : `${root}[${JSON.stringify(key)}]`;
}
