import {
  CircleAlert,
  FlaskConical,
  History,
  ListChecks,
  Play,
  Redo2,
  Sparkles,
  Undo2,
  Upload,
} from "lucide-react";
import type { ReactNode } from "react";
import { runPageAddress } from "@/components/addresses";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { IconButton } from "@/components/ui/icon-button";
import { ButtonLink } from "@/components/ui/link";
import { UseThisButton } from "@/components/use-this/use-this-button";
import { textOf } from "@/lib/core/json";
import { keysOf } from "./canvas/keys/chords";
import { counted } from "./document/wording";
import { useEditor, useEditorState } from "./editor-context";
import { SaveStatus } from "./save-status";
import { isUnsaved, problemsOf } from "./state/store";
import { useLinkedView } from "./use-linked-view";

export function EditorHeader(): ReactNode {
  const { store, projectId, workflowId } = useEditor();
  const name = useEditorState(({ draft }) => textOf(draft.name).trim() || "Untitled workflow");
  const version = useEditorState(({ workflow }) => workflow.published_version);
  useLinkedView();
  return (
    <div className="flex h-12 shrink-0 items-center gap-2 border-b bg-surface pr-3 pl-3">
      <h1 className="min-w-0 text-base font-semibold">
        <button
          type="button"
          title="Show the workflow’s name and description"
          className="block max-w-full truncate rounded-md px-1.5 py-0.5 hover:bg-muted"
          onClick={() => store.getState().selectNode(null)}
        >
          {name}
        </button>
      </h1>
      <PublishedState />
      <SaveStatus />
      <div className="ml-auto flex shrink-0 items-center gap-1">
        <ProblemCount />
        <UndoButtons />
        <span aria-hidden className="mx-1 h-4 w-px bg-line-strong" />
        <Button
          variant="ghost"
          title="Describe"
          onClick={() => store.setState({ drawer: "author" })}
        >
          <Sparkles />
          <span className="max-xl:sr-only">Describe</span>
        </Button>
        <Button
          variant="ghost"
          title="Versions"
          onClick={() => store.setState({ dialog: "versions" })}
        >
          <History />
          <span className="max-xl:sr-only">Versions</span>
        </Button>
        {version !== null && (
          <UseThisButton
            variant="ghost"
            projectId={projectId}
            workflowId={workflowId}
            version={version}
          />
        )}
        {version !== null && (
          <ButtonLink variant="ghost" href={runPageAddress(projectId, workflowId)}>
            <Play />
            Run page
          </ButtonLink>
        )}
        <Button variant="ghost" title="Tests" onClick={() => store.setState({ drawer: "tests" })}>
          <ListChecks />
          <span className="max-xl:sr-only">Tests</span>
        </Button>
        <Button className="mx-1" onClick={() => store.setState({ drawer: "test" })}>
          <FlaskConical />
          Test run
        </Button>
        <Button variant="primary" onClick={() => store.setState({ dialog: "publish" })}>
          <Upload />
          Publish
        </Button>
      </div>
    </div>
  );
}

function PublishedState(): ReactNode {
  const version = useEditorState(({ workflow }) => workflow.published_version);
  const differs = useEditorState((it) => it.workflow.has_unpublished_changes || isUnsaved(it));
  if (version === null) return <Badge>Not published</Badge>;
  return (
    <>
      <Badge tone="success">Published v{version}</Badge>
      {differs && <Badge tone="warning">Unpublished changes</Badge>}
    </>
  );
}

function ProblemCount(): ReactNode {
  const { store } = useEditor();
  const count = useEditorState((state) => problemsOf(state).length);
  if (count === 0) return null;
  return (
    <Button
      variant="ghost"
      className="text-danger hover:bg-danger-soft hover:text-danger"
      onClick={() => store.setState({ drawer: "problems" })}
    >
      <CircleAlert />
      {counted(count, "problem")}
    </Button>
  );
}

function UndoButtons(): ReactNode {
  const travel = useEditorState((state) => state.travel);
  const canUndo = useEditorState(({ history }) => history.past.length > 0);
  const canRedo = useEditorState(({ history }) => history.future.length > 0);
  const [chord] = keysOf("Mod");
  return (
    <>
      <IconButton
        label="Undo"
        shortcut={`${chord} Z`}
        disabled={!canUndo}
        onClick={() => travel("undo")}
      >
        <Undo2 />
      </IconButton>
      <IconButton
        label="Redo"
        shortcut={`${chord} Shift Z`}
        disabled={!canRedo}
        onClick={() => travel("redo")}
      >
        <Redo2 />
      </IconButton>
    </>
  );
}
