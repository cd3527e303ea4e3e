import { CalendarClock, ChevronsUpDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field, useFieldControl } from "@/components/ui/field";
import { CodeInput } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { textOf } from "@/lib/core/json";
import { cronFault, firingsAfter, isTimeZone } from "@/lib/core/workflow/cron";
import { Picker, type PickerGroup } from "../fields/picker";
import { CRON_PRESETS, cronInWords } from "./cron-words";
import { FiringList } from "./firing-list";
import type { TriggerEditor, TriggerFieldsProps } from "./trigger-editor";

export const editor: TriggerEditor = {
  Icon: CalendarClock,
  initial: () => ({ cron: "0 9 * * *", timezone: ownTimeZone() }),
  summarize: ({ cron, timezone }) =>
    `${cronInWords(textOf(cron)) ?? textOf(cron)} (${textOf(timezone) || "UTC"})`,
  Fields: ScheduleFields,
  keys: ["cron", "timezone"],
};

function ownTimeZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

function timeZones(): PickerGroup[] {
  const names = new Set([ownTimeZone(), "UTC", ...Intl.supportedValuesOf("timeZone")]);
  return [{ options: [...names].map((value) => ({ value, label: value.replaceAll("_", " ") })) }];
}

function PickerButton({ children, ...props }: ComponentProps<"button">): ReactNode {
  return (
    <Button {...props} {...useFieldControl()} className="w-full justify-between font-normal">
      <span className="truncate">{children}</span>
      <ChevronsUpDown />
    </Button>
  );
}

function ScheduleFields({ entry, errors, set }: TriggerFieldsProps): ReactNode {
  const timing = { cron: textOf(entry.cron).trim(), timezone: textOf(entry.timezone) || "UTC" };
  const fault = cronFault(timing.cron);
  const firings = !fault && isTimeZone(timing.timezone) ? firingsAfter(timing, new Date(), 3) : [];
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="When">
          <Select
            options={CRON_PRESETS}
            placeholder="Custom"
            value={timing.cron}
            onValueChange={(cron) => set("cron", cron)}
          />
        </Field>
        <Field label="Time zone" error={errors.get("timezone")}>
          <Picker
            label="Find a time zone"
            groups={timeZones}
            onPick={(name) => set("timezone", name)}
            trigger={<PickerButton>{timing.timezone.replaceAll("_", " ")}</PickerButton>}
          />
        </Field>
      </div>
      <Field
        label="Cron expression"
        error={errors.get("cron")}
        hint={cronInWords(timing.cron) ?? "Minute, hour, day of the month, month, day of the week."}
      >
        <CodeInput
          value={textOf(entry.cron)}
          onChange={(event) => set("cron", event.target.value)}
        />
      </Field>
      <FiringList firings={firings} timezone={timing.timezone} />
    </>
  );
}
