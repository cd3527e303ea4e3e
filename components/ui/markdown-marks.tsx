import { createContext, type ReactNode, use } from "react";

interface SyntaxNode {
  type: string;
  value?: string;
  data?: object;
  children?: SyntaxNode[];
}

/** What stands in place of each mark such as [1], by its number. */
export const MarksContext = createContext<ReadonlyMap<number, ReactNode> | undefined>(undefined);

/** A remark plugin that makes a `cite` element of each mark outside code and links. */
export function remarkMarks(): (tree: SyntaxNode) => void {
  function visit(node: SyntaxNode): SyntaxNode[] {
    if (node.children && node.type !== "link") node.children = node.children.flatMap(visit);
    if (node.type !== "text" || !node.value) return [node];
    return node.value.split(/\[(\d{1,6})\]/).map((value, index) => {
      const text = { type: "text", value };
      return index % 2 ? { type: "emphasis", data: { hName: "cite" }, children: [text] } : text;
    });
  }
  return (tree) => void visit(tree);
}

export function Mark({ children }: { children?: ReactNode }): ReactNode {
  return use(MarksContext)?.get(Number(children)) ?? <>[{children}]</>;
}
