import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import { call, line, superAgent } from "@/test/documents";
import { chunk } from "@/test/model-server";
import { useRuntime } from "@/test/runtime";

const api = useRuntime({ limits: { ...DEFAULT_LIMITS, payloadBytes: 100_000 } });
const half = chunk({ content: "Half an ans" });

function* flood() {
  for (;;) yield chunk({ content: "more ".repeat(200) });
}

async function* trickle() {
  for (;;) yield await sleep(20, half);
}

describe.each(["chat", "responses"])("after one good turn on the %s API, a model that", (kind) => {
  async function run(misbehave, config = {}, connection = {}) {
    const project = await api.project();
    await project.publish(line("Echo"));
    const good = { reasoning: "Hm", calls: [call("uc_echo")] };
    const script = ({ index }) => (index === 0 ? good : misbehave());
    const server = await project.model(script, { api: kind, ...connection });
    const execution = await project.run(line("Desk", [superAgent(config)]));
    const spans = await api.spans(execution, "agent", "model");
    expect(spans[0].data.reply.tool_calls).toMatchObject([{ name: "uc_echo" }]);
    expect(spans[1].data.messages).toMatchObject([{ role: "tool", failed: false }]);
    expect(server.requests.filter(({ refused }) => refused)).toEqual([]);
    return { execution, last: spans.at(-1) };
  }

  const flag = { output_fields: { urgent: { type: "boolean" } } };
  it.each([
    [
      "dies in mid-stream",
      "model_stream_broken",
      "Half an ans",
      () => ({ chunks: [half], end: "drop" }),
    ],
    [
      "streams what is not JSON",
      "model_stream_broken",
      "<<<",
      () => ({ chunks: ["data: <<<\n\n"] }),
    ],
    [
      "goes silent",
      "model_stalled",
      "Half an ans",
      () => ({ chunks: [half], end: "hang" }),
      {},
      { idle_timeout_seconds: 1 },
    ],
    ["never stops", "model_reply_too_large", "more more", () => ({ chunks: flood() })],
    [
      "never stops, slowly",
      "agent_timeout",
      "",
      () => ({ chunks: trickle() }),
      { timeout_minutes: 0.05 },
    ],
    [
      "writes nonsense for its outputs",
      "invalid_output",
      "no JSON",
      () => ({ text: "Wibble" }),
      flag,
    ],
  ])("%s fails with %s, and keeps its transcript", async (_name, code, said, ...given) => {
    const { execution, last } = await run(...given);
    expect(execution.error).toMatchObject({ code, message: expect.stringContaining(said) });
    expect(last.data.error?.code ?? last.data.reply.content).toBe(
      code === "invalid_output" ? "Wibble" : code,
    );
  });

  it.each([
    ["says nothing", "empty_answer", {}],
    ["is cut off", "answer_cut", { text: "Half", finish: "length" }],
    ["only makes calls that are nonsense", "empty_answer", { calls: [call("no such", '{"a":')] }],
  ])("%s, however often it is asked, fails with %s", async (_name, code, reply) => {
    const { execution } = await run(() => reply, { max_iterations: 3 });
    expect(execution).toMatchObject({ status: "failed", error: { code } });
  });
});
