import { useRef } from "react";
import { toast } from "@/components/ui/toast";
import type { Stubs } from "@/lib/core/run";
import type { WorkflowDocument } from "@/lib/core/workflow/document";
import type { Named } from "../document/renaming";
import { useEditor } from "../editor-context";
import { pinStoreOf } from "../pins/use-pinned";

type Renaming = typeof import("../document/renaming");

export function loadRenaming(): Promise<Renaming | null> {
  return import("../document/renaming").catch(() => null);
}

interface Typing {
  named: Named;
  before: WorkflowDocument;
  after: WorkflowDocument;
  pinsBefore: Stubs;
  pinsAfter: Stubs;
}

/**
 * Renames something together with its readers, as its name is typed. Each keystroke starts again
 * from the document before the first, so a half-typed name captures no other reader.
 */
export function useRename(named: Named): (to: string) => void {
  const session = useEditor();
  const { store, autosave } = session;
  const typing = useRef<Typing>(null);

  async function rename(to: string): Promise<void> {
    const renaming = await loadRenaming();
    if (!renaming) return void toast.error("Switchboard did not answer, so the name is unchanged.");
    const { document, edit } = store.getState();
    const { pins, replace } = pinStoreOf(session).getState();
    const goesOn = typing.current?.after === document && typing.current.pinsAfter === pins;
    const first = (goesOn && typing.current) || { named, before: document, pinsBefore: pins };
    edit(() => renaming.changeName(first.named, to)(first.before), JSON.stringify(first.named));
    const pinsAfter = renaming.renameInPins(first.pinsBefore, first.named, to);
    if (pinsAfter !== pins) replace(pinsAfter);
    typing.current = { ...first, after: store.getState().document, pinsAfter };
  }

  return (to) => autosave.expect(rename(to));
}
