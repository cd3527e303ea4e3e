import { parse, tokTypes, type Token } from "acorn";
import { messageOf } from "@/lib/core/errors";

export interface SyntaxFault {
  message: string;
  line: number;
  offset: number;
}

/** Where the code says `nodes.id` or `nodes["id"]`: the part after `nodes`. */
interface Mention {
  id: string;
  start: number;
  end: number;
}

type Word = Token & { value?: unknown };

function wordsOf(code: string): Word[] {
  const words: Word[] = [];
  parse(code, {
    ecmaVersion: "latest",
    allowReturnOutsideFunction: true,
    allowAwaitOutsideFunction: true,
    allowHashBang: false,
    onToken: words,
  });
  return words;
}

export function syntaxFault(code: string): SyntaxFault | null {
  try {
    wordsOf(code);
    return null;
  } catch (error) {
    const { pos = 0, loc } = error as { pos?: number; loc?: { line: number } };
    const message = messageOf(error).replace(/ \(\d+:\d+\)$/, "");
    return { message, line: loc?.line ?? 1, offset: pos };
  }
}

/** One for each use of `nodes`, which is null where it names no single node. */
function mentionsIn(code: string): (Mention | null)[] {
  if (!code.includes("nodes") || syntaxFault(code)) return [];
  const words = wordsOf(code);
  return words.flatMap((word, index) =>
    word.type === tokTypes.name && word.value === "nodes" && !isDot(words[index - 1])
      ? [mentionOf(words.slice(index + 1, index + 5))]
      : [],
  );
}

function isDot(word: Word | undefined): boolean {
  return word?.type === tokTypes.dot || word?.type === tokTypes.questionDot;
}

function mentionOf(words: Word[]): Mention | null {
  const start = words[0]?.start ?? 0;
  const [first, key, close] = isDot(words[0]) ? words.slice(1) : words;
  if (isDot(words[0]) && typeof first?.value === "string") {
    // `nodes.hasOwnProperty(id)` asks about any of them.
    return first.value in Object.prototype ? null : { id: first.value, start, end: first.end };
  }
  const isQuoted = first?.type === tokTypes.bracketL && key?.type === tokTypes.string;
  if (!isQuoted || close?.type !== tokTypes.bracketR) return null;
  return { id: String(key.value), start, end: close.end };
}

/** The ids that the code looks up in `nodes`, or "all" if that is known only when it runs. */
export function nodesReadBy(code: string): string[] | "all" {
  const mentions = mentionsIn(code);
  return mentions.every((it) => it !== null) ? mentions.map(({ id }) => id) : "all";
}

/** What follows an object to read this key of it. */
export function accessorOf(key: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}

export function renameInCode(code: string, from: string, to: string): string {
  let renamed = "";
  let copied = 0;
  for (const mention of mentionsIn(code)) {
    if (mention?.id !== from) continue;
    renamed += code.slice(copied, mention.start) + accessorOf(to);
    copied = mention.end;
  }
  return renamed + code.slice(copied);
}
