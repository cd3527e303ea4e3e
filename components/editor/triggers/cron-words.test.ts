import { expect, it } from "vitest";
import { firingsAfter } from "@/lib/core/workflow/cron";
import { cronInWords } from "./cron-words";

// The year 2027 begins on a Friday.
it.each([
  ["0 9 * * ? *", /^At 09:00$/, ["01-01T09:00", "01-02T09:00"]],
  ["0 9 ? * MON-FRI *", /^At 09:00, Monday through Friday$/, ["01-01T09:00", "01-04T09:00"]],
  ["0 0 9 * * ?", /^At 09:00$/, ["01-01T09:00", "01-02T09:00"]],
  ["0 9 15 * ?", /^At 09:00, on day 15 of the month$/, ["01-15T09:00", "02-15T09:00"]],
  ["5 4 1-7 * */7", /day 1 and 7 .*only on Sunday$/, ["01-03T04:05", "02-07T04:05"]],
  ["0 9 */2 * 1", /every 2 days.*only on Monday$/, ["01-11T09:00", "01-25T09:00"]],
  ["0 9 1 * 1", /day 1 .*and on Monday$/, ["01-01T09:00", "01-04T09:00"]],
  ["0 9 1 * +1", /day 1 .*only on Monday$/, ["02-01T09:00", "03-01T09:00"]],
  ["0 9 * * 7/2", /only on Sunday$/, ["01-03T09:00", "01-10T09:00"]],
  ["0\t9  * * *", /^At 09:00$/, ["01-01T09:00", "01-02T09:00"]],
  ["@weekly", /^At 00:00, only on Sunday$/, ["01-03T00:00", "01-10T00:00"]],
])("%j fires as it is described", (cron, words, times) => {
  expect(cronInWords(cron)).toMatch(words);
  const firings = firingsAfter({ cron, timezone: "UTC" }, new Date("2027-01-01T00:00Z"), 2);
  expect(firings.map((time) => time.toISOString().slice(5, 16))).toEqual(times);
});
