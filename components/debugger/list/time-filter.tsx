import { Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { toLocalTime } from "@/components/ui/format-time";
import { Input } from "@/components/ui/input";
import { Popover } from "@/components/ui/popover";
import { useInBrowser } from "@/components/ui/use-in-browser";
import { FilterButton } from "./filter-button";
import { type ChangeFilters, PERIOD_LABELS, type RunFilters } from "./filters";

const PRESETS: Record<string, string> = { "": "Any time", ...PERIOD_LABELS };
const LATEST = "9999-01-01T00:00";

interface TimeFilterProps {
  filters: RunFilters;
  onChange: ChangeFilters;
}

export function TimeFilter({ filters, onChange }: TimeFilterProps): ReactNode {
  const [open, setOpen] = useState(false);
  const inBrowser = useInBrowser();
  const hasRange = Boolean(filters.from || filters.to);
  const range = hasRange && (inBrowser ? rangeLabel(filters) : "Range");
  const choose: ChangeFilters = (change) => {
    setOpen(false);
    onChange({ period: "", from: "", to: "", ...change });
  };
  return (
    <Popover
      label="Filter by time"
      align="end"
      className="w-64 p-1"
      open={open}
      onOpenChange={setOpen}
      trigger={<FilterButton filter="Time" chosen={range || PRESETS[filters.period]!} />}
    >
      {Object.entries(PRESETS).map(([period, label]) => {
        const isChosen = !hasRange && period === filters.period;
        return (
          <button
            key={period}
            type="button"
            aria-pressed={isChosen}
            onClick={() => choose({ period })}
            className="flex h-8 w-full items-center justify-between rounded-md px-2 -outline-offset-2 hover:bg-muted"
          >
            {label}
            {isChosen && <Check aria-hidden className="size-3.5" />}
          </button>
        );
      })}
      <RangeForm filters={filters} onChange={choose} />
    </Popover>
  );
}

function RangeForm({ filters, onChange }: TimeFilterProps): ReactNode {
  const [from, setFrom] = useState(toLocalTime(filters.from));
  const [to, setTo] = useState(toLocalTime(filters.to));
  const isBackwards = from !== "" && to !== "" && to <= from;
  const control = (value: string, set: (value: string) => void): ReactNode => (
    <Input
      type="datetime-local"
      max={LATEST}
      value={value}
      onChange={(event) => set(event.target.value)}
    />
  );
  return (
    <form
      className="-mx-1 mt-1 flex flex-col gap-2.5 border-t px-3 pt-2.5 pb-2"
      onSubmit={(event) => {
        event.preventDefault();
        onChange({ from: new Date(from).toJSON() ?? "", to: new Date(to).toJSON() ?? "" });
      }}
    >
      <Field label="From">{control(from, setFrom)}</Field>
      <Field label="Until" error={isBackwards && "The end must be after the start."}>
        {control(to, setTo)}
      </Field>
      <Button type="submit" disabled={isBackwards || !(from || to)}>
        Apply range
      </Button>
    </form>
  );
}

function rangeLabel({ from, to }: RunFilters): string {
  const format = new Intl.DateTimeFormat("en", {
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
  if (!to) return `Since ${format.format(new Date(from))}`;
  if (!from) return `Before ${format.format(new Date(to))}`;
  return format.formatRange(new Date(from), new Date(to));
}
