import type { ActionError } from "@/components/api";
import type { Autosave } from "./autosave";
import { stops, type EditorStore } from "./store";

/** Saves all that was typed, or says why that could not be done. */
export async function saveRefusal(
  store: EditorStore,
  autosave: Autosave,
): Promise<ActionError | null> {
  if (await autosave.flush()) return null;
  const why = store.getState().saveFailure?.message ?? "Choose between the two versions first.";
  return { code: "not_saved", message: `The latest changes are not saved. ${why}` };
}

/** Saves all that was typed, then says why the draft cannot be run or published, if it cannot. */
export async function draftRefusal(
  store: EditorStore,
  autosave: Autosave,
  purpose: "run" | "publish" = "run",
): Promise<ActionError | null> {
  const unsaved = await saveRefusal(store, autosave);
  if (unsaved) return unsaved;
  // A problem may have been mended elsewhere, such as by adding the connection that a node names.
  if (stops(store.getState(), purpose)) await autosave.refresh();
  if (!stops(store.getState(), purpose)) return null;
  return { code: "invalid_workflow", message: "The draft has problems." };
}
