import { expect, it } from "vitest";
import { DEFAULT_COMPRESSION_THRESHOLD } from "@/lib/ai/agent/config";
import { memoryKeys } from "@/lib/ai/memory/config";
import { COMPRESSION_THRESHOLD, PROVIDER_DEFAULTS } from "./agent-defaults";

it("shows the defaults that a run uses", () => {
  expect(COMPRESSION_THRESHOLD).toBe(DEFAULT_COMPRESSION_THRESHOLD);
  const provider = memoryKeys.context_provider.parse({ url: "https://example.com" });
  expect(provider).toMatchObject(PROVIDER_DEFAULTS);
});
