import { Plus, X } from "lucide-react";
import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { flushSync } from "react-dom";
import { Button } from "@/components/ui/button";
import { IconButton } from "@/components/ui/icon-button";
import { Picker } from "./picker";

// All expect each row, and the button that adds one, to be children of the same element.

/** Adds a row above itself, and puts the cursor in it. */
export function AddRow({ label, onAdd }: { label: string; onAdd: () => void }): ReactNode {
  function add({ currentTarget }: MouseEvent<HTMLElement>): void {
    flushSync(onAdd);
    const control = currentTarget.previousElementSibling?.querySelector("input, textarea");
    if (!(control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement)) return;
    control.focus();
    control.select();
  }

  return (
    <Button data-add-row size="sm" className="self-start" onClick={add}>
      <Plus />
      {label}
    </Button>
  );
}

interface PickRowProps extends Omit<ComponentProps<typeof Picker>, "trigger"> {
  children: ReactNode;
  disabled?: boolean;
}

/** Adds a row for what is picked from a list. */
export function PickRow({ children, disabled, ...picker }: PickRowProps): ReactNode {
  const trigger = (
    <Button data-add-row size="sm" className="self-start" disabled={disabled}>
      <Plus />
      {children}
    </Button>
  );
  return <Picker trigger={trigger} {...picker} />;
}

/** Hands the focus on before its row goes, so that the keyboard does not lose its place. */
export function RemoveRow({ label, onRemove }: { label: string; onRemove: () => void }): ReactNode {
  function remove({ currentTarget }: MouseEvent<HTMLElement>): void {
    const rows = currentTarget.closest("[data-row]")?.parentElement;
    rows?.querySelector<HTMLElement>(":scope > [data-add-row]")?.focus({ preventScroll: true });
    onRemove();
  }

  return (
    <IconButton label={label} className="w-7 [&_svg]:size-3.5" onClick={remove}>
      <X />
    </IconButton>
  );
}
