import { expect, test } from "vitest";
import { readSettings } from "@/lib/platform/settings/read-settings";
import { greeting } from "./greeting";

const LINK = "http://flows.example.com/setup?token=abc";

function greet(variables, link: string | null) {
  return greeting({ ...readSettings(variables), secret: "" }, link);
}

test.each([{ SWITCHBOARD_HOST: "0.0.0.0" }, { SWITCHBOARD_URL: "http://flows.example.com" }])(
  "with %j the set-up link stands out",
  (variables) => {
    expect(greet(variables, LINK)).toContain(`one-time link:\n  ${LINK}`);
  },
);

test("on loopback the set-up link is an aside, until there is an account", () => {
  expect(greet({}, LINK)).toContain(`(Through a proxy, use ${LINK} instead.)`);
  expect(greet({}, null)).not.toContain("account");
});
