import { expect, it } from "vitest";
import { offlineProject } from "@/test/api-client";
import { agent, end, fields, line, start, superAgent } from "@/test/documents";
import { useRuntime } from "@/test/runtime";

const api = useRuntime();

it("fills declared outputs, and fails rather than guess one", async () => {
  const project = await offlineProject(api);
  const message = "Urgent: the printer is on fire";
  const output_fields = { urgent: { type: "boolean" }, summary: { type: "string" } };
  const filled = await project.run(line("Triage", [agent({ output_fields })]), { message });
  expect(filled.output).toEqual({ urgent: true, summary: message });
  const costing = agent({ output_fields: { cost: { type: "number" } } });
  expect((await project.run(line("Cost", [costing]), { message })).error.code).toBe(
    "invalid_output",
  );
});

it("answers from its own summary after a compression, without calling again", async () => {
  const project = await offlineProject(api);
  await project.publish(
    line("Weather", [start(fields({ city: "string" })), end({ summary: "It is mild." })]),
  );
  const desk = line("Desk", [superAgent({ context_compression_threshold: 50 })]);
  const execution = await project.run(desk, { message: "What is the weather in Oslo?" });
  const spans = await api.spans(execution, "agent", "model");
  expect(spans.map(({ data }) => data.purpose)).toEqual(["turn", "summary", "turn"]);
  expect(execution.output.response).toMatch(
    /^\*\*Weather\*\*\n\nIt is mild\.\n\n_From the offline/,
  );
});
