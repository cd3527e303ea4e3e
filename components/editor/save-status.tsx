import { Check, CloudOff } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { cn } from "@/components/ui/cn";
import { Spinner } from "@/components/ui/spinner";
import { useEditor, useEditorState } from "./editor-context";
import { type EditorState, isUnsaved } from "./state/store";

const LOOKS = {
  saved: { label: "Saved", icon: <Check aria-hidden />, colour: "text-ink-faint" },
  saving: { label: "Saving…", icon: <Spinner />, colour: "text-ink-faint" },
  retrying: {
    label: "Not saved, retrying…",
    icon: <CloudOff aria-hidden />,
    colour: "text-danger",
  },
  stopped: { label: "Not saved", icon: <CloudOff aria-hidden />, colour: "text-danger" },
};

function statusOf(state: EditorState): keyof typeof LOOKS {
  if (state.saveFailure?.retrying) return "retrying";
  if (state.saveFailure || state.conflict) return "stopped";
  return isUnsaved(state) ? "saving" : "saved";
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
