// What a Code node's source tells before it runs.
import { parse, type AnyNode, type Program } from "acorn";
import { messageOf } from "@/lib/core/errors";
import { ANY, objectWith, type Shape } from "@/lib/core/shape";
import type { Key } from "@/lib/core/workflow/reference";

export interface SyntaxFault {
  message: string;
  line: number;
  offset: number;
}

export interface SourceTree {
  program: Program;
  /** Of every node but the program. */
  parents: Map<AnyNode, AnyNode>;
}

const REVIEW_MARK = "// Check this code, then delete this line: ";

function parseCode(code: string): Program {
  return parse(code, {
    ecmaVersion: "latest",
    allowReturnOutsideFunction: true,
    allowAwaitOutsideFunction: true,
    allowHashBang: false,
    locations: true,
    ranges: true,
  });
}

export function syntaxFault(code: string): SyntaxFault | null {
  try {
    parseCode(code);
    return null;
  } catch (error) {
    const { pos = 0, loc } = error as { pos?: number; loc?: { line: number } };
    const message = messageOf(error).replace(/ \(\d+:\d+\)$/, "");
    return { message, line: loc?.line ?? 1, offset: pos };
  }
}

/** Null for code with a syntax error. */
export function treeOf(code: string): SourceTree | null {
  let program: Program;
  try {
    program = parseCode(code);
  } catch {
    return null;
  }
  const parents = new Map<AnyNode, AnyNode>();
  // The list grows while it is walked.
  const nodes: AnyNode[] = [program];
  for (const node of nodes) {
    for (const child of Object.values(node).flat().filter(isNode)) {
      parents.set(child, node);
      nodes.push(child);
    }
  }
  return { program, parents };
}

function isNode(value: unknown): value is AnyNode {
  return typeof value === "object" && value !== null && "type" in value;
}

/** The key that is written there, or null if it is known only when the code runs. */
export function keyOf(written: AnyNode, isComputed: boolean): Key | null {
  if (written.type === "Identifier") return isComputed ? null : written.name;
  const value = written.type === "Literal" ? written.value : null;
  return typeof value === "string" || typeof value === "number" ? value : null;
}

/** Its keys are known if every `return` spells them out. */
export function returnedShape(code: string): Shape {
  const { parents } = treeOf(code) ?? { parents: new Map<AnyNode, AnyNode>() };
  const isInFunction = (node: AnyNode): boolean => {
    for (let it = parents.get(node); it; it = parents.get(it))
      if (it.type.includes("Function")) return true;
    return false;
  };
  const keys = [...parents.keys()].flatMap((node) => {
    if (node.type !== "ReturnStatement" || isInFunction(node)) return [];
    if (node.argument?.type !== "ObjectExpression") return [null];
    return node.argument.properties.map((it) =>
      it.type === "Property" ? keyOf(it.key, it.computed) : null,
    );
  });
  if (keys.length === 0 || keys.includes(null)) return ANY;
  return objectWith(Object.fromEntries(keys.map((key) => [key, ANY])));
}

export function markForReview(code: string, note: string): string {
  return `${REVIEW_MARK}${note}.\n${code}`;
}

/** The note of the first mark that is still in the code. */
export function reviewNote(code: string): string | undefined {
  return code
    .split("\n")
    .find((line) => line.startsWith(REVIEW_MARK))
    ?.slice(REVIEW_MARK.length);
}
