import { Command } from "cmdk";
import { type ReactElement, type ReactNode, useRef, useState } from "react";
import { Popover } from "@/components/ui/popover";

const MOST_SHOWN = 200;

export interface PickerGroup {
  label?: string;
  options: { value: string; label: string; note?: string }[];
}

interface PickerProps {
  trigger: ReactElement;
  /** Its accessible name, and the placeholder of its search. */
  label: string;
  /** Called only while it is open. */
  groups: () => PickerGroup[];
  onPick: (value: string) => void;
  /** Where the focus goes after a pick, if not back to the trigger. */
  refocus?: () => void;
  monospace?: boolean;
}

/** A searchable list in a popover. */
export function Picker({ trigger, refocus, onPick, ...list }: PickerProps): ReactNode {
  const [open, setOpen] = useState(false);
  const picked = useRef(false);

  function pick(value: string): void {
    picked.current = true;
    setOpen(false);
    onPick(value);
  }

  function closed(event: Event): void {
    if (picked.current && refocus) {
      event.preventDefault();
      refocus();
    }
    picked.current = false;
  }

  return (
    <Popover
      trigger={trigger}
      label={list.label}
      open={open}
      onOpenChange={setOpen}
      onCloseAutoFocus={closed}
      align="end"
      className="flex w-72 flex-col overflow-hidden p-0"
    >
      <Options {...list} onPick={pick} />
    </Popover>
  );
}

function Options(props: Omit<PickerProps, "trigger" | "refocus">): ReactNode {
  const { label, groups, onPick, monospace } = props;
  const [search, setSearch] = useState("");
  const found = matching(groups(), search.trim().toLowerCase());
  return (
    <Command label={label} shouldFilter={false} className="flex min-h-0 flex-col outline-none">
      <Command.Input
        placeholder={label}
        value={search}
        onValueChange={setSearch}
        className="h-9 shrink-0 border-b px-3 outline-none placeholder:text-ink-faint"
      />
      <Command.List label={label} className="max-h-72 overflow-y-auto p-1">
        <Command.Empty className="px-2 py-1.5 text-ink-muted">Nothing to choose.</Command.Empty>
        {found.map((group, index) => (
          <Command.Group
            key={index}
            heading={group.label}
            className="**:[[cmdk-group-heading]]:truncate **:[[cmdk-group-heading]]:px-2 **:[[cmdk-group-heading]]:py-1.5 **:[[cmdk-group-heading]]:text-xs **:[[cmdk-group-heading]]:text-ink-faint"
          >
            {group.options.map((option) => (
              <Command.Item
                key={option.value}
                value={option.value}
                onSelect={() => onPick(option.value)}
                className="flex h-7 cursor-default items-center gap-2 rounded-md px-2 aria-selected:bg-muted"
              >
                <span className={monospace ? "truncate font-mono text-xs" : "truncate"}>
                  {option.label}
                </span>
                {option.note && (
                  <span className="ml-auto max-w-1/2 shrink-0 truncate text-xs text-ink-faint">
                    {option.note}
                  </span>
                )}
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
    </Command>
  );
}

function matching(groups: PickerGroup[], search: string): PickerGroup[] {
  let room = MOST_SHOWN;
  return groups.flatMap(({ label = "", options }) => {
    const kept = options
      .filter((it) => `${label} ${it.label} ${it.note ?? ""}`.toLowerCase().includes(search))
      .slice(0, room);
    room -= kept.length;
    return kept.length > 0 ? [{ label, options: kept }] : [];
  });
}
