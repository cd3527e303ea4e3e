import { expect, it } from "vitest";
import { call, fields } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import type { Case } from "./cases";
import { report } from "./report";
import { askBare, askThroughProduct } from "./sides";

const api = useRuntime();

const tools = ["area.circle", "area.square"].map((name) => ({
  name,
  description: "An area.",
  parameters: fields({ size: "number" }),
}));
const expected = { name: "area.square", accepted: { size: [3] } };
const cases = [
  { id: "fits", message: "A square of 3?", tools, expected },
  { id: "unfit", message: "Who won?", tools, expected: null },
] as Case[];

it("asks each side once, and misses its target where only the product calls an unfit tool", async () => {
  const server = await (
    await api.project()
  ).model(({ body, toolNames }) => {
    const isBare = body.messages.length === 1;
    const usage = { input: isBare ? 100 : 600, output: 1 };
    if (body.messages.at(-1)!.content !== "Who won?")
      return { calls: [call(toolNames[1]!, { size: 3 })], usage };
    return { text: isBare ? "I cannot say." : '<tool_call>[{"name": "uc_', usage };
  });
  const target = { api: "chat", base_url: server.url, model: "m", api_key: null, max_tokens: null };
  const product = {
    post: (path, body) => api.ok("POST", path, body),
    get: (path) => api.ok("GET", path),
  };
  const outcomes = [];
  for (const item of cases) {
    outcomes.push({ side: "bare", id: item.id, ...(await askBare(item, target)) });
    outcomes.push({
      side: "product",
      id: item.id,
      ...(await askThroughProduct(product, item, target)),
    });
  }
  expect(server.requests).toHaveLength(4);
  const { text, isMissed } = report(cases, outcomes);
  expect(text).toContain("arguments | 1 of 1 (21 to 100%) | 1 of 1 (21 to 100%) | 0 (");
  expect(text).toContain("nothing | 0 of 1 (0 to 79%) | 1 of 1 (21 to 100%) | -100 (");
  expect(text).toContain("| Prompt tokens | 1,200 | 200 |");
  expect(isMissed).toBe(true);
  expect(report(cases.slice(0, 1), outcomes).isMissed).toBe(false);
  const silent = outcomes.map((outcome) => ({ ...outcome, calls: [], text: "" }));
  expect(report(cases, silent).text).toContain("nothing | 0 of 1 (0 to 79%) | 0 of 1");
});
