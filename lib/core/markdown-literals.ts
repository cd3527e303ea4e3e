// Keeps pieces of a Markdown text from being read as Markdown. Each is swapped for a token before
// parsing and put back afterwards, because escaping would show in code and would not stop an autolink.
import { isJsonObject, type Json } from "./json";

/** Made of characters for private use. */
const TOKEN = /\uE000(\d+)\uE001/g;
/** A text's own token characters, and an asterisk that multiplies, as in `2*15`. */
const ALWAYS_LITERAL = /[\uE000\uE001]|(?<=\d)\*(?=[\p{L}\d])|(?<=\p{L})\*(?=\d)/gu;
const MARKUP = /[*_`~[<\\#|&]|:\/\/|www\./;
const MOST_QUOTES = 100;

interface SyntaxNode {
  type: string;
  value?: unknown;
  url?: unknown;
  alt?: unknown;
  title?: unknown;
  children?: SyntaxNode[];
}

/** `parts` are Markdown and literal text by turns. `restore` is a remark plugin for `source`. */
export function protectLiterals(parts: string[]): {
  source: string;
  restore: () => (tree: SyntaxNode) => void;
} {
  const literals: string[] = [];
  const tokenFor = (text: string): string => text && `\uE000${literals.push(text) - 1}\uE001`;
  const source = parts
    .map((part, index) => (index % 2 ? tokenFor(part) : part.replace(ALWAYS_LITERAL, tokenFor)))
    .join("");

  function putBack(node: SyntaxNode): void {
    for (const key of ["value", "url", "alt", "title"] as const) {
      const text = node[key];
      if (typeof text === "string")
        node[key] = text.replace(TOKEN, (token, index: string) => literals[Number(index)] ?? token);
    }
    node.children?.forEach(putBack);
  }

  return { source, restore: () => putBack };
}

/** An answer as parts, in which the texts of `quoted` that it repeats are literal. */
export function withQuotes(answer: string, quoted: Json): string[] {
  // Markup alone, such as `**`, is no quote: it would be found in the answer's own formatting.
  const quotes = textsIn(quoted)
    .filter((text) => MARKUP.test(text) && /[\p{L}\d]/u.test(text))
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_QUOTES);
  let parts = [answer];
  for (const quote of quotes) {
    parts = parts.flatMap((part, index) =>
      index % 2
        ? [part]
        : part
            .split(quote)
            .flatMap((rest) => [quote, rest])
            .slice(1),
    );
  }
  return parts;
}

function textsIn(value: Json): string[] {
  if (typeof value === "string") return [value];
  if (Array.isArray(value)) return value.flatMap(textsIn);
  return isJsonObject(value) ? Object.values(value).flatMap(textsIn) : [];
}
