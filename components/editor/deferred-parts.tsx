// All that the first picture of a workflow does without. It is loaded right after that.
import type { ReactNode } from "react";
import { ConflictDialog } from "./conflict-dialog";
import { sizeOf } from "./document/insert-node";
import { JsonDialog } from "./draft-json";
import { useEditorState } from "./editor-context";
import { PropertiesPanel } from "./panel/properties-panel";
import { PublishDialog } from "./publishing/publish-dialog";
import { VersionsDialog } from "./publishing/versions-dialog";
import { ShortcutSheet } from "./canvas/keys/shortcut-sheet";
import { SearchDialog } from "./canvas/search-dialog";
import { SelectionPanel } from "./canvas/selection-panel";

export { MendDraft } from "./draft-json";
export { Drawer } from "./drawer/drawer";

export function SidePanel(): ReactNode {
  const hasForm = useEditorState(
    ({ selection }) => sizeOf(selection) <= 1 && !selection.notes?.length,
  );
  return hasForm ? <PropertiesPanel /> : <SelectionPanel />;
}

export function Dialogs(): ReactNode {
  return (
    <>
      <SearchDialog />
      <ShortcutSheet />
      <PublishDialog />
      <VersionsDialog />
      <JsonDialog />
      <ConflictDialog />
    </>
  );
}
