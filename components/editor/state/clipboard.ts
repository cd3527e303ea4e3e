import { toast } from "@/components/ui/toast";
import { messageOf } from "@/lib/core/errors";
import type { WorkflowDocument } from "@/lib/core/workflow/document";
import { boxAround, boxesOf } from "../document/boxes";
import type { Point } from "../document/edits";
import { fragmentOf } from "../document/fragment";
import { sizeOf } from "../document/insert-node";
import { storeLayout } from "../document/layout";
import { ROW_GAP } from "../document/measures";
import type { EditorSession } from "../editor-context";
import { showSelection } from "./selection-commands";
import type { EditorStore } from "./store";

type Session = Pick<EditorSession, "store" | "limits">;

function selectedFragment(store: EditorStore): WorkflowDocument {
  const { document, layout, selection } = store.getState();
  return fragmentOf(storeLayout(layout)(document), selection);
}

/** A workflow document, so that it can be pasted into a file as well. */
export function selectionAsText(store: EditorStore): string {
  return JSON.stringify(selectedFragment(store), null, 2);
}

export async function duplicateSelection(session: Session): Promise<void> {
  const { store } = session;
  if (sizeOf(store.getState().selection) === 0) return;
  const { x, y, height } = boxAround(boxesOf(selectedFragment(store)));
  await pasteText(session, selectionAsText(store), { x, y: y + height + ROW_GAP });
}

export async function pasteText(
  { store, limits }: Session,
  text: string,
  at: Point,
): Promise<void> {
  try {
    const { paste, readFragment } = await import("../document/paste");
    const { document, layout, edit, canvas } = store.getState();
    const pasted = paste(storeLayout(layout)(document), readFragment(text, limits), at, limits);
    if (pasted.isStartLeftOut) toast("Start was left out: a workflow has only one.");
    if (sizeOf(pasted.selection) === 0) return;
    edit(() => pasted.document);
    store.setState({ selection: pasted.selection });
    showSelection(store);
    canvas?.focus();
  } catch (error) {
    toast.error(messageOf(error));
  }
}
