import { Ellipsis, Pencil, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { DropdownMenu, MenuItem } from "@/components/ui/dropdown-menu";
import { IconButton } from "@/components/ui/icon-button";

interface RowMenuProps {
  name: string;
  /** Absent for a row that has nothing to edit. */
  onEdit?: () => void;
  editLabel?: string;
  onDelete: () => void;
}

export function RowMenu({ name, onEdit, editLabel = "Edit", onDelete }: RowMenuProps): ReactNode {
  const trigger = (
    <IconButton label={`Actions for ${name}`} size="sm">
      <Ellipsis />
    </IconButton>
  );
  return (
    <DropdownMenu trigger={trigger}>
      {onEdit && (
        <MenuItem onSelect={onEdit}>
          <Pencil />
          {editLabel}
        </MenuItem>
      )}
      <MenuItem danger onSelect={onDelete}>
        <Trash2 />
        Delete
      </MenuItem>
    </DropdownMenu>
  );
}
