import { execFileSync } from "node:child_process";
import { createHmac } from "node:crypto";
import { expect, it } from "vitest";
import type { JsonObject } from "@/lib/core/json";
import { fields } from "@/test/documents";
import { curlLine } from "./curl-line";

const ADDRESS = "http://localhost/api/hooks/token";

/** The words that a shell hands to curl. */
function wordsOf(types: Parameters<typeof fields>[0], isSigned: boolean): string[] {
  const command = curlLine(ADDRESS, fields(types) as JsonObject, isSigned);
  const script = `SECRET='a secret'; curl() { printf '%s\\n' "$@"; }; ${command}`;
  return execFileSync("sh", ["-c", script], { encoding: "utf8" }).trim().split("\n");
}

it("signs the very body that it sends", () => {
  const words = wordsOf({ message: { type: "string", examples: ["It's $5"] } }, true);
  const body = '{"message":"It\'s $5"}';
  const digest = createHmac("sha256", "a secret").update(body).digest("hex");
  expect(words.slice(-3)).toEqual([body, "-H", `X-Signature-256: sha256=${digest}`]);
});

it("sends a form when Start asks for a file", () => {
  const words = wordsOf({ report: "file", count: { type: "integer", examples: [2] } }, false);
  expect(words).toEqual([ADDRESS, "-F", "report=@your-file", "--form-string", "count=2"]);
});
