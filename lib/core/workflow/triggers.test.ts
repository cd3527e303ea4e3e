import { expect, it } from "vitest";
import { definitions } from "@/lib/nodes/definitions";
import { fields, line, start } from "@/test/documents";
import { analyze } from "./analyze";

const daily = { id: "daily", type: "schedule", cron: "0 9 * * *", input: { count: 1 } };

function problems(...triggers: object[]): string[] {
  const first = start(fields({ count: "integer", "report?": "file" }));
  const found = analyze(line("Digest", [first], { triggers }), definitions).problems;
  return found.map(({ path, message }) => `${path}: ${message}`);
}

it("accepts webhooks and schedules", () => {
  const others = [
    { id: "hook", type: "webhook" },
    { ...daily, id: "short", cron: "@hourly" },
  ];
  expect(problems(daily, ...others)).toEqual([]);
});

it.each([
  [{ cron: "61 * * * *" }, "cron", "cannot be read"],
  [{ cron: "every day" }, "cron", "five fields"],
  [{ cron: "2030-01-01T09:00:00" }, "cron", "five fields"],
  [{ cron: "0 0 30 2 *" }, "cron", "never fires"],
  [{ timezone: "Europe/Atlantis" }, "timezone", "known time zone"],
  [{ input: { count: "1" } }, "input.count", "Start would refuse"],
  [{ input: { count: 1, report: "some-id" } }, "input.report", "is a file"],
  [{ type: "timer" }, "type", "webhook, schedule or email"],
  [{ time_zone: "UTC" }, "time_zone", 'mean "timezone"'],
])("names the trigger and the field of %j", (change, field, cause) => {
  expect(problems({ ...daily, ...change })).toEqual([
    expect.stringMatching(`^triggers.0.${field}: Trigger "daily": .*${cause}`),
  ]);
});

it("refuses an id that is used twice", () => {
  expect(problems(daily, daily)).toEqual([expect.stringContaining("triggers.1.id")]);
});
