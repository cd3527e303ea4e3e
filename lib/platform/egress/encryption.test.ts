import { beforeEach, expect, it } from "vitest";
import { setSettings } from "@/lib/platform/settings/settings";
import { testSettings } from "@/test/database";
import { decrypt, encrypt } from "./encryption";

beforeEach(() => setSettings(testSettings()));

it("gives back what was encrypted, from a different text each time", () => {
  const stored = encrypt("clé 🔑", "owner");
  expect(decrypt(stored, "owner")).toBe("clé 🔑");
  expect(encrypt("clé 🔑", "owner")).not.toBe(stored);
});

it("refuses another owner, a damaged value and another secret", () => {
  const stored = encrypt("key", "owner");
  expect(() => decrypt(stored, "other")).toThrow(/cannot be decrypted/);
  expect(() => decrypt(stored.slice(0, -2), "owner")).toThrow(/cannot be decrypted/);
  setSettings(testSettings({ secret: "another secret of a fair length, for this test" }));
  expect(() => decrypt(stored, "owner")).toThrow(/SWITCHBOARD_SECRET/);
});
