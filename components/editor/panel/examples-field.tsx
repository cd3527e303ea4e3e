import { useMutation } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { postJson } from "@/components/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Textarea } from "@/components/ui/textarea";
import type { DraftedExamples } from "@/lib/ai/capabilities/draft-examples";
import { listOf, textOf, type Json } from "@/lib/core/json";
import { MAX_EXAMPLES } from "@/lib/core/workflow/document";
import { setDocumentKey } from "../document/edits";
import { unlessEmpty } from "../document/values";
import { useEditor, useEditorState } from "../editor-context";
import { FieldGroup } from "../fields/path-field";
import { useTyped } from "../fields/use-typed";

export function ExamplesField(): ReactNode {
  const { projectId, store } = useEditor();
  const edit = useEditorState((state) => state.edit);
  const examples = useEditorState(({ draft }) => draft.examples);
  const [text, setText] = useTyped<Json | undefined, string>(examples, (value) =>
    listOf(value).map(textOf).join("\n"),
  );
  const drafting = useMutation({
    mutationFn: () =>
      postJson<DraftedExamples>(`/projects/${projectId}/capabilities/examples`, {
        document: store.getState().draft,
      }),
    onSuccess: (drafted) => {
      // Read now, since the builder may have typed while the model wrote.
      const all = new Set([...listOf(store.getState().draft.examples), ...drafted.examples]);
      edit(setDocumentKey("examples", [...all]));
    },
  });

  function type(typed: string): void {
    const lines = unlessEmpty(
      typed
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean),
    );
    setText(typed, lines);
    edit(setDocumentKey("examples", lines), "examples");
  }

  return (
    <FieldGroup
      path="examples"
      label="Examples"
      hint="Requests that it answers, one a line. They help a Super Agent find it among many."
    >
      <Textarea
        aria-label="Example requests"
        value={text}
        onChange={({ target }) => type(target.value)}
      />
      <Button
        size="sm"
        className="self-start"
        loading={drafting.isPending}
        disabled={listOf(examples).length >= MAX_EXAMPLES}
        onClick={() => drafting.mutate()}
      >
        <Sparkles />
        Draft examples
      </Button>
      {drafting.error && <Callout tone="danger">{drafting.error.message}</Callout>}
    </FieldGroup>
  );
}
