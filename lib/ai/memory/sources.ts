import type { BlockedReason, EntryKind, EntrySource } from "./records";
import { SourceText } from "./source-text";

/** All that an entry may rest on. */
export interface Exchange {
  /** Null in a child run, whose input a model wrote. */
  userWords: string | null;
  /** A line for each call that succeeded: its tool, a colon and its result. */
  results: string;
}

const QUESTION =
  /[?？؟]$|^(?:and |but )?(?:¿|(?:how|what|when|where|which|who|why)\b(?! i\b| you\b)|(?:do|does|did|is|are|am|can|could|will) (?:i|we|you|my|there)\b)/i;
/** "Could you always answer in French?" has the form of a question, and asks nothing. */
const STANDING_REQUEST =
  /^(?:can|could|would|will) you\b.*\b(?:always|never|from now on|call me)\b/i;

/** A fact must be in one result. A preference or a correction must be in what the user stated. */
export function sourceFinder({
  userWords,
  results,
}: Exchange): (kind: EntryKind, content: string) => EntrySource | BlockedReason {
  const said = new SourceText(userWords ?? "");
  const stated = new SourceText(userWords ?? "", isStatement);
  const shown = [...results.matchAll(/^([\w-]+): ([^\n]*)/gm)].map(
    ([, tool = "", result = ""]) => ({
      tool,
      result: new SourceText(result),
    }),
  );

  return (kind, content) => {
    if (kind !== "fact") {
      const text = stated.excerptFor(content);
      if (text) return { tool_name: null, text };
      return said.excerptFor(content) ? "only asked about" : "not in the user's words";
    }
    for (const { tool, result } of shown) {
      const text = result.excerptFor(content);
      if (text) return { tool_name: tool, text };
    }
    return shown.length > 0 ? "not in a result" : "no successful capability call";
  };
}

function isStatement(clause: string): boolean {
  return !QUESTION.test(clause) || STANDING_REQUEST.test(clause);
}
