import { Check, CloudOff, PencilLine } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { editorAddress } from "@/components/addresses";
import { once } from "@/components/idempotency";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { cn } from "@/components/ui/cn";
import { Spinner } from "@/components/ui/spinner";
import { useAction } from "@/components/use-action";
import { saveCopy } from "@/lib/server/actions/editor";
import { asCopy } from "./document/edits";
import { useEditor, useEditorState } from "./editor-context";
import { currentTexts } from "./state/unfinished";
import { type EditorState, isUnsaved } from "./state/store";

const LOOKS = {
  saved: { label: "Saved", icon: <Check aria-hidden />, colour: "text-ink-faint" },
  saving: { label: "Saving…", icon: <Spinner />, colour: "text-ink-faint" },
  retrying: {
    label: "Not saved, retrying…",
    icon: <CloudOff aria-hidden />,
    colour: "text-danger",
  },
  unfinished: { label: "Unfinished text", icon: <PencilLine aria-hidden />, colour: "text-danger" },
  stopped: { label: "Not saved", icon: <CloudOff aria-hidden />, colour: "text-danger" },
};

function statusOf(state: EditorState): keyof typeof LOOKS {
  if (state.saveFailure?.retrying) return "retrying";
  if (state.saveFailure || state.conflict || state.isGone) return "stopped";
  if (isUnsaved(state)) return "saving";
  return currentTexts(state).length > 0 ? "unfinished" : "saved";
}

export function SaveStatus(): ReactNode {
  const { label, icon, colour } = LOOKS[useEditorState(statusOf)];
  return (
    <span
      role="status"
      aria-label="Saving"
      className={cn("ml-1 flex shrink-0 items-center gap-1 text-xs [&_svg]:size-3.5", colour)}
    >
      {icon}
      {label}
    </span>
  );
}

const BANNER = "shrink-0 items-center rounded-none border-x-0 border-t-0 py-1.5 pl-4 [&>svg]:mt-0";

/** Says why saving has stopped, and what to do about it. */
export function SaveNotice(): ReactNode {
  const { store, autosave } = useEditor();
  const failure = useEditorState((state) => state.saveFailure);
  const hasConflict = useEditorState((state) => state.conflict !== null);
  const isGone = useEditorState((state) => state.isGone);
  if (isGone) return <GoneNotice />;
  if (hasConflict) {
    const choose = (
      <Button size="sm" onClick={() => store.setState({ dialog: "conflict" })}>
        Choose a version
      </Button>
    );
    return (
      <Callout tone="warning" className={BANNER} action={choose}>
        This workflow was saved from somewhere else. Your changes stay in this browser until you
        choose.
      </Callout>
    );
  }
  if (!failure) return null;
  const retry = (
    <Button size="sm" onClick={() => void autosave.flush()}>
      Try now
    </Button>
  );
  return (
    <Callout tone="danger" className={BANNER} action={retry}>
      {failure.message} Your changes are still here.
    </Callout>
  );
}

function GoneNotice(): ReactNode {
  const { store, projectId } = useEditor();
  const router = useRouter();
  const copying = useAction(once("copy", saveCopy), ({ id }) => {
    store.setState(({ draft }) => ({ savedDraft: draft }));
    router.replace(editorAddress(projectId, id));
  });
  const copy = (): void => copying.run(projectId, JSON.stringify(asCopy(store.getState().draft)));
  const action = (
    <Button size="sm" loading={copying.pending} onClick={copy}>
      Save a copy
    </Button>
  );
  return (
    <Callout tone="danger" className={BANNER} action={action}>
      This workflow was deleted somewhere else. Its draft is still here. {copying.error?.message}
    </Callout>
  );
}
