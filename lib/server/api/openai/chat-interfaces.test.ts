// The requests that Open WebUI and LibreChat make with their default settings.
import { expect, test } from "vitest";
import { agent, line, remembers } from "@/test/documents";
import { memoryDoor } from "@/test/memory";
import { useServedApi } from "@/test/served-api";

const served = useServedApi();
const { api } = served;
const said = (content) => ({ role: "user", content });

async function setUp() {
  const project = await api.project();
  const model = await project.model(() => ({ text: "Hello." }));
  await project.publish(line("Desk", [agent()]));
  const client = served.openAi(project, await served.key(project));
  const runs = async () => (await api.ok("GET", `/projects/${project.id}/executions`)).data;
  async function streamed(request) {
    const stream = client.chat.completions.stream({ model: "desk", ...request });
    return (await stream.finalChatCompletion()).choices[0];
  }
  return { client, model, runs, streamed };
}

test("tools that a client offers, and their earlier results, never reach the model", async () => {
  const { model, streamed } = await setUp();
  const parameters = { type: "object", properties: {} };
  const called = { id: "a", type: "function", function: { name: "get_time", arguments: "{}" } };
  const choice = await streamed({
    tools: [{ type: "function", function: { name: "get_time", parameters } }],
    messages: [
      said("What time is it?"),
      { role: "assistant", content: null, tool_calls: [called] },
      { role: "tool", tool_call_id: "a", content: "1798761600" },
      { role: "assistant", content: "Midnight." },
      said("Hi"),
    ],
  });
  expect(choice).toMatchObject({ finish_reason: "stop", message: { content: "Hello." } });
  const sent = JSON.stringify(model.requests[0].body);
  expect(sent).toContain("Midnight.");
  expect(sent).not.toMatch(/get_time|1798761600/);
});

test("a plain key that names a user chats as nobody, and leaves that user's memory alone", async () => {
  const { project, scripts, ask, memory, model, settled } = await memoryDoor(api);
  scripts.memory = remembers(["preference", "Always call me Captain 4711."]);
  await ask("Always call me Captain 4711.");
  delete scripts.memory;
  const before = await memory();
  expect(JSON.stringify(before)).toContain("4711");
  async function chatWith(key) {
    const seen = model.requests.length;
    const request = { model: "door", user: "ann", temperature: 1, messages: [said("Hi")] };
    const chat = served.openAi(project, key).chat.completions;
    const { switchboard, choices } = await chat.stream(request).finalChatCompletion();
    const { user_id } = await settled({ id: switchboard.execution_id });
    const prompts = JSON.stringify(model.requests.slice(seen).map(({ body }) => body));
    return { user_id, knows: prompts.includes("4711"), answer: choices[0].message.content };
  }
  const plain = await chatWith(await served.key(project));
  expect(plain).toEqual({ user_id: null, knows: false, answer: "Done." });
  expect(await memory()).toEqual(before);
  const trusted = await chatWith(await served.key(project, { act_as_user: true }));
  expect(trusted).toMatchObject({ user_id: "ann", knows: true });
});

test("a request for a chat's title starts no run", async () => {
  const { client, runs } = await setUp();
  const task = "### Task:\nName this chat.\n<chat_history>\nUSER: Pay 777\n</chat_history>\n";
  await expect(
    client.chat.completions.create({ model: "desk", stream: false, messages: [said(task)] }),
  ).rejects.toMatchObject({ status: 400, code: "background_task" });
  expect(await runs()).toEqual([]);
});
