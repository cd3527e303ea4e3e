const PIECE =
  /\$'((?:\\.|[^\\'])*)'|'([^']*)'|"((?:\\.|[^\\"])*)"|\\(.?)|([^\s'"\\|;>$]+|\$)|(.)/gs;
const C_ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|(.))/gis;
const CONTROLS: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/** The words of a POSIX shell's first command. Nothing is expanded. Throws a `SyntaxError`. */
export function shellWords(command: string): string[] {
  const words: string[] = [];
  let word: string | null = null;
  for (const match of `${command.replaceAll("\r\n", "\n")} `.matchAll(PIECE)) {
    const [, dollarQuoted, quoted, doubleQuoted, escaped, plain, sign = " "] = match;
    if (escaped === "\n") continue;
    const piece =
      dollarQuoted?.replace(C_ESCAPE, unescaped) ??
      doubleQuoted?.replace(/\\(["\\$`])|\\\n/g, "$1") ??
      quoted ??
      escaped ??
      plain;
    // A backslash that continues a line often has a stray space behind it.
    if (piece !== undefined && !(escaped === " " && word === null)) {
      word = (word ?? "") + piece;
      continue;
    }
    if (sign === "'" || sign === '"') throw new SyntaxError(`A ${sign} is never closed.`);
    if (word !== null) words.push(word);
    word = null;
    if (sign.trim()) break;
  }
  return words;
}

function unescaped(_whole: string, byte?: string, unit?: string, letter = ""): string {
  const hex = byte ?? unit;
  return hex ? String.fromCharCode(parseInt(hex, 16)) : (CONTROLS[letter] ?? letter);
}
