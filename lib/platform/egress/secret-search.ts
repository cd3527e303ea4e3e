import { decodeText } from "@/lib/core/decode-text";
import { occurrences, type Span } from "./occurrences";

/** A way of writing characters. What `read` returns is never longer than what it was given. */
interface Escaping {
  pattern: RegExp;
  read: (written: string) => string;
}

const CONTROLS: Record<string, string> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" };

/** The names of the ASCII characters, and of U+00A0 to U+00FF in order. */
const ENTITIES = new Map<string, string>([
  ...named(
    "excl quot num dollar percnt amp apos lpar rpar ast plus comma period sol colon semi lt " +
      "equals gt quest commat lsqb lbrack bsol rsqb rbrack Hat lowbar grave lcub lbrace vert " +
      "verbar rcub rbrace euro",
    (index) => "!\"#$%&'()*+,./:;<=>?@[[\\]]^_`{{||}}€".charAt(index),
  ),
  ...named(
    "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg " +
      "plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 " +
      "iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave " +
      "Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute " +
      "Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave " +
      "eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml " +
      "divide oslash ugrave uacute ucirc uuml yacute thorn yuml",
    (index) => String.fromCharCode(0xa0 + index),
  ),
]);

const BACKSLASH: Escaping = {
  pattern: /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|["'\\/bfnrt])/g,
  read: (written) =>
    written.length > 2
      ? String.fromCharCode(parseInt(written.slice(2), 16))
      : (CONTROLS[written.charAt(1)] ?? written.charAt(1)),
};

/** Each byte reads as Latin-1, which is one of the spellings searched for. */
const PERCENT: Escaping = {
  pattern: /%[\da-f]{2}/gi,
  read: (written) => String.fromCharCode(parseInt(written.slice(1), 16)),
};

const HTML: Escaping = {
  pattern: /&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z\d]{2,6});/gi,
  read: (written) => {
    if (written[1] !== "#") return ENTITIES.get(written.slice(1, -1)) ?? written;
    const code = Number(`0${written.slice(2, -1)}`);
    return code <= 0x10ffff ? String.fromCodePoint(code) : written;
  },
};

/** Base64 is often wrapped into lines, and UTF-16 read as bytes has a NUL beside each letter. */
const FILLER: Escaping = { pattern: /[\r\n\0]+/g, read: () => "" };

/** How many escapings, one inside another, are seen through. */
const DEPTH = 2;

function named(names: string, characterAt: (index: number) => string): [string, string][] {
  return names.split(" ").map((name, index) => [name, characterAt(index)]);
}

/** The forms that a secret takes which are not a matter of escaping single characters. */
export function spellingsOf(secret: string): string[] {
  const utf8 = Buffer.from(secret);
  const misread = [utf8.toString("latin1"), decodeText(utf8, "windows-1252")];
  const plain = [secret, ...misread].flatMap((text) => [text, text.replaceAll(" ", "+")]);
  const base64 = [utf8, Buffer.from(secret, "latin1")].flatMap(base64Spellings);
  const base64Url = base64.map((text) => text.replaceAll("+", "-").replaceAll("/", "_"));
  // Host names and header names come back in lower case.
  return [...plain, secret.toLowerCase(), ...base64, ...base64Url];
}

/** The value alone, and the characters that it decides at each of its three places in a group. */
function base64Spellings(bytes: Buffer): string[] {
  const inside = [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString("base64")
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
  const whole = bytes.toString("base64");
  return [whole, whole.replace(/=+$/, ""), ...inside];
}

/**
 * Where the text holds any of the spellings, however escaped: in order, and not overlapping.
 * It reads a bounded number of unescaped copies, so the cost is linear in the text.
 */
export function findSpans(text: string, spellings: string[], depth = DEPTH): Span[] {
  const plain = (copy: string): Span[] => merged(spellings.flatMap((it) => occurrences(copy, it)));
  const deeper = (copy: string): Span[] => findSpans(copy, spellings, depth - 1);
  const escapings = depth > 0 ? [BACKSLASH, PERCENT, HTML] : [];
  return merged([
    ...plain(text),
    ...through(FILLER, text, plain),
    ...escapings.flatMap((escaping) => through(escaping, text, deeper)),
  ]);
}

export function withoutBackslashEscapes(text: string): string {
  return text.replace(BACKSLASH.pattern, BACKSLASH.read);
}

/** Searches an unescaped copy, and gives the finds as places in the text as it was written. */
function through(escaping: Escaping, text: string, search: (copy: string) => Span[]): Span[] {
  const copy = text.replace(escaping.pattern, escaping.read);
  if (copy.length === text.length) return [];
  const escapes = text.matchAll(escaping.pattern);
  let next: RegExpExecArray | undefined = escapes.next().value;
  let shift = 0;
  const placeOf = (position: number): number => {
    for (; next && next.index - shift < position; next = escapes.next().value) {
      shift += next[0].length - escaping.read(next[0]).length;
    }
    return position + shift;
  };
  // A start passes over the filler before it, which is no part of the secret.
  const startOf = (position: number): number =>
    escaping === FILLER ? placeOf(position + 1) - 1 : placeOf(position);
  return search(copy).map(([start, end]) => [startOf(start), placeOf(end)]);
}

function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const [start, end] of spans.sort((one, other) => one[0] - other[0])) {
    const last = result.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}
