import { type JsonObject, textOf } from "@/lib/core/json";

const GROWING_FIELDS = new Map([
  ["reasoning.text", "text"],
  ["reasoning.summary", "summary"],
]);

/**
 * OpenRouter streams a block of reasoning in pieces, with its signature in the last. That signature
 * is of the whole block, so the pieces must go back as one.
 */
export function addReasoningDetail(details: JsonObject[], piece: JsonObject): void {
  const field = GROWING_FIELDS.get(textOf(piece.type));
  const last = details.at(-1);
  if (!field || !last || !continues(last, piece, field)) {
    details.push(piece);
    return;
  }
  const text = textOf(last[field]) + textOf(piece[field]);
  const given = Object.entries(piece).filter(([, value]) => value !== null && value !== "");
  details[details.length - 1] = { ...last, ...Object.fromEntries(given), [field]: text };
}

function continues(block: JsonObject, piece: JsonObject, field: string): boolean {
  const isClosed = Boolean(block.signature) && textOf(piece[field]) !== "";
  return block.type === piece.type && block.index === (piece.index ?? block.index) && !isClosed;
}
