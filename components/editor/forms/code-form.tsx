import type { ReactNode } from "react";
import { CodeEditor } from "@/components/ui/code-editor";
import { textOf } from "@/lib/core/json";
import { MEMORY_LIMIT_MB, TIME_LIMIT_MS } from "@/lib/nodes/code/messages";
import { useEditor } from "../editor-context";
import { PathField } from "../fields/path-field";
import { Section } from "../fields/section";
import { keysInCode } from "./code-keys";
import type { NodeFormProps } from "./node-form";

const HINT = (
  <>
    Reads <code>input</code>, <code>previous</code>, <code>nodes</code>, <code>vars</code> and{" "}
    <code>user</code>, and returns an object. It has {TIME_LIMIT_MS / 1000} s and {MEMORY_LIMIT_MB}{" "}
    MB, and no network or files. <code>console.log</code> writes to the Debugger.
  </>
);

export function CodeForm({ nodeId, config, set }: NodeFormProps): ReactNode {
  const { store } = useEditor();
  return (
    <Section>
      <PathField path="config.code" label="JavaScript" hint={HINT}>
        <CodeEditor
          label="JavaScript"
          description={HINT}
          language="javascript"
          value={textOf(config.code)}
          onChange={(code) => set("code", code)}
          check={async (code) => (await import("@/lib/nodes/code/source")).syntaxFault(code)}
          keysAt={(path) => keysInCode(store.getState().document, nodeId, path)}
        />
      </PathField>
    </Section>
  );
}
