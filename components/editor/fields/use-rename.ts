import { useRef } from "react";
import { toast } from "@/components/ui/toast";
import type { WorkflowDocument } from "@/lib/core/workflow/document";
import type { Named } from "../document/renaming";
import { useEditor } from "../editor-context";

type Renaming = typeof import("../document/renaming");

export function loadRenaming(): Promise<Renaming | null> {
  return import("../document/renaming").catch(() => null);
}

interface Typing {
  named: Named;
  before: WorkflowDocument;
  after: WorkflowDocument;
}

/**
 * Renames something together with its readers, as its name is typed. Each keystroke starts again
 * from the document before the first, so a half-typed name captures no other reader.
 */
export function useRename(named: Named): (to: string) => void {
  const { store, autosave } = useEditor();
  const typing = useRef<Typing>(null);

  async function rename(to: string): Promise<void> {
    const renaming = await loadRenaming();
    if (!renaming) return void toast.error("Switchboard did not answer, so the name is unchanged.");
    const { document, edit } = store.getState();
    const first = typing.current?.after === document ? typing.current : { named, before: document };
    edit(() => renaming.changeName(first.named, to)(first.before), JSON.stringify(first.named));
    typing.current = { ...first, after: store.getState().document };
  }

  return (to) => autosave.expect(rename(to));
}
