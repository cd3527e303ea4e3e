// Markdown is parsed with a placeholder for each value, so that a mark survives any formatting.
import type { AnswerPart } from "@/lib/features/evidence/views";

const PLACEHOLDER = /\uE000(\d+)\uE001/;

/** As much of an HTML syntax tree as is needed here. */
interface TreeNode {
  type: string;
  value?: string;
  tagName?: string;
  properties?: Record<string, unknown>;
  children?: TreeNode[];
}

export function withPlaceholders({ text, values }: AnswerPart): string {
  const clean = text.replace(/[\uE000\uE001]/g, "\uFFFD");
  const pieces = values.map(
    ({ start }, index) => `${clean.slice(values[index - 1]?.end ?? 0, start)}\uE000${index}\uE001`,
  );
  return pieces.join("") + clean.slice(values.at(-1)?.end ?? 0);
}

/** Text and the indexes of values, by turns. */
export function splitAtPlaceholders(text: string): (string | number)[] {
  return text.split(PLACEHOLDER).map((piece, index) => (index % 2 ? Number(piece) : piece));
}

/** A rehype plugin: each placeholder becomes a `data` element whose `value` is its index. */
export function placeholdersAsElements(): (tree: TreeNode) => void {
  return (tree) => void rewrite(tree);
}

function rewrite(node: TreeNode): TreeNode[] {
  if (node.value !== undefined) return marked(node.value);
  const { tagName, properties = {}, children = [] } = node;
  // An address may hold a value too, and a button cannot stand in a link, so both become text.
  if (tagName === "img")
    return marked(`Image: ${String(properties.alt)} (${addressOf(properties.src)})`);
  if (tagName === "input") return marked(properties.checked ? "☑" : "☐");
  if (tagName === "a") {
    const address = addressOf(properties.href);
    const isBare = children.length === 1 && address.endsWith(children[0]?.value ?? " ");
    return [...children.flatMap(rewrite), ...(isBare ? [] : marked(` (${address})`))];
  }
  node.children = children.flatMap(rewrite);
  return [node];
}

function addressOf(encoded: unknown): string {
  return String(encoded).replace(/%EE%80%80(\d+)%EE%80%81/g, "\uE000$1\uE001");
}

function marked(text: string): TreeNode[] {
  return splitAtPlaceholders(text).map((piece) =>
    typeof piece === "string"
      ? { type: "text", value: piece }
      : { type: "element", tagName: "data", properties: { value: String(piece) }, children: [] },
  );
}
