import { type LucideIcon, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ActionResult } from "@/components/api";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { toast } from "@/components/ui/toast";
import { ConfirmDelete } from "./confirm-delete";
import { RowMenu } from "./row-menu";

interface SettingsListProps<Item> {
  title: string;
  /** The list's accessible name, where that is not the title. */
  label?: string;
  description: string;
  /** Such as "credential". */
  noun: string;
  items: Item[];
  canManage: boolean;
  empty: { icon: LucideIcon; description: string };
  /** Stands before the button that adds one. */
  otherAction?: ReactNode;
  /** An `li` with a key, which ends with the menu. */
  row: (item: Item, menu: ReactNode) => ReactNode;
  isEditable?: (item: Item) => boolean;
  editTitle?: (item: Item) => string;
  formDescription: string;
  /** `item` is null for a new one. */
  form: (item: Item | null, onSaved: (saved: { name: string }) => void) => ReactNode;
  deletionEffect: (item: Item) => string;
  remove: (item: Item, force: boolean) => Promise<ActionResult<unknown>>;
  /** Notices above the list. */
  children?: ReactNode;
  below?: ReactNode;
}

/** A page of named things, with the dialogs that add, edit and delete one. */
export function SettingsList<Item extends { name: string }>(
  props: SettingsListProps<Item>,
): ReactNode {
  const { title, description, noun, items, canManage, empty } = props;
  const [editing, setEditing] = useState<{ item: Item | null } | null>(null);
  const [deleting, setDeleting] = useState<Item | null>(null);
  const edited = editing?.item ?? null;

  function finishEditing({ name }: { name: string }): void {
    setEditing(null);
    toast.success(`Saved “${name}”.`);
  }

  const menuOf = (item: Item): ReactNode => (
    <RowMenu
      name={item.name}
      onEdit={props.isEditable?.(item) === false ? undefined : () => setEditing({ item })}
      onDelete={() => setDeleting(item)}
    />
  );
  const addButtons = canManage && (
    <>
      {props.otherAction}
      <Button variant="primary" onClick={() => setEditing({ item: null })}>
        <Plus />
        Add {noun}
      </Button>
    </>
  );

  return (
    <Page>
      <PageHeader
        title={title}
        description={canManage ? description : `${description} Only an admin can change them.`}
        actions={items.length > 0 && addButtons}
      />
      {props.children}
      {items.length === 0 ? (
        <EmptyState
          className="card"
          icon={empty.icon}
          title={`No ${noun}s yet`}
          description={canManage ? empty.description : "An admin of this project can add one."}
          action={addButtons}
        />
      ) : (
        <ul aria-label={props.label ?? title} className="divide-y card">
          {items.map((item) => props.row(item, canManage && menuOf(item)))}
        </ul>
      )}
      {props.below}
      <Dialog
        open={editing !== null}
        onOpenChange={() => setEditing(null)}
        size="md"
        title={edited ? (props.editTitle?.(edited) ?? `Edit ${noun}`) : `Add ${noun}`}
        description={props.formDescription}
      >
        {props.form(edited, finishEditing)}
      </Dialog>
      {deleting && (
        <ConfirmDelete
          kind={noun}
          name={deleting.name}
          description={props.deletionEffect(deleting)}
          remove={(force) => props.remove(deleting, force)}
          onClose={() => setDeleting(null)}
        />
      )}
    </Page>
  );
}
