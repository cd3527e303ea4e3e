import fc from "fast-check";
import { expect, test } from "vitest";
import { RequestError } from "@/lib/core/errors";
import type { Body } from "@/test/api-client";
import {
  agent,
  byPurpose,
  call,
  end,
  fields,
  humanTask,
  line,
  start,
  superAgent,
  turns,
} from "@/test/documents";
import { chunk, type Script } from "@/test/model-server";
import { useServedApi } from "@/test/served-api";
import { readChatRequest } from "./chat-request";
import { SentText } from "./live-text";
import { readMessages } from "./messages";

const served = useServedApi();
const { api } = served;
const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const ASK = { model: "desk", messages: [{ role: "user" as const, content: "Hi" }] };

async function setUp(middle = [agent()], script: Script = turns(), key = {}) {
  const project = await api.project();
  const model = await project.model(script);
  await project.publish(line("Desk", middle));
  const client = served.openAi(project, await served.key(project, key));
  const runs = async () => (await api.ok("GET", `/projects/${project.id}/executions`)).data;
  return { project, model, client, runs, chat: client.chat.completions };
}

async function textOf(stream: AsyncIterable<Body>): Promise<string> {
  let text = "";
  for await (const { choices } of stream) text += choices[0]?.delta.content ?? "";
  return text;
}

/** A model that writes "One " and then waits to be let go. */
function heldModel() {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  async function* chunks() {
    yield chunk({ content: "One " });
    await released;
    yield chunk({ content: "two." }, "stop");
  }
  return { release, script: () => ({ chunks: chunks() }) };
}

test("the models are the published workflows that take a message and are open to the API", async () => {
  const { project, client, chat } = await setUp();
  await project.draft(line("Draft"));
  await project.publish(line("Form", [start(fields({ n: "number" }))]));
  await project.publish(line("Inner", [], { access: { via: ["agent"] } }));
  expect((await client.models.list()).data).toMatchObject([{ id: "desk", object: "model" }]);
  expect(await client.models.retrieve("desk")).toMatchObject({ id: "desk", name: "Desk" });
  for (const model of ["draft", "form", "inner"])
    await expect(chat.create({ ...ASK, model })).rejects.toMatchObject({
      status: 404,
      code: "model_not_found",
      param: "model",
    });
});

test("earlier and system messages reach the model, and no conversation is stored", async () => {
  const script = () => ({ text: "Lisbon.", usage: { input: 7, output: 2 } });
  const { chat, model, runs } = await setUp([agent({ instructions: "Be right." })], script, {
    act_as_user: true,
  });
  const completion = await chat.create({
    ...{ model: "desk", user: "ana", temperature: 0.2, max_tokens: 5, n: 1, tools: [] },
    messages: [
      { role: "developer", content: "Be brief." },
      { role: "user", content: "Spain?" },
      { role: "assistant", content: [{ type: "text", text: "Madrid." }] },
      { role: "user", content: [{ type: "text", text: "Portugal?" }] },
    ],
  });
  expect(completion.choices[0]!.message.content).toBe("Lisbon.");
  expect(completion.usage).toEqual({ prompt_tokens: 7, completion_tokens: 2, total_tokens: 9 });
  const [system, ...rest] = model.requests[0]!.body.messages.map(({ content }) => content);
  expect(system).toMatch(/^Be right\./);
  expect(system).not.toContain("Be brief.");
  expect(rest).toEqual([
    expect.stringContaining("Be brief."),
    "Understood.",
    "Spain?",
    "Madrid.",
    "Portugal?",
  ]);
  expect(await runs()).toMatchObject([
    { trigger: "openai", user_id: "ana", conversation_id: null },
  ]);
});

test("a history too long for the model loses its start, with a warning", async () => {
  const { chat, model } = await setUp();
  const earlier = Array.from({ length: 120 }, (_, at) => ({
    role: at % 2 ? "assistant" : "user",
    content: `m${at}`,
  }));
  const completion: Body = await chat.create({
    ...ASK,
    messages: [...(earlier as Body), ...ASK.messages],
  });
  expect(completion.switchboard.warnings).toMatchObject([{ code: "history_cut" }]);
  expect(model.requests[0]!.body.messages[1]!.content).toBe("m20");
});

test("an agent without tools streams while its model still writes, and usage comes last", async () => {
  const { release, script } = heldModel();
  const { chat } = await setUp([agent()], script);
  const stream = chat.stream({ ...ASK, stream_options: { include_usage: true } });
  const pieces: string[] = [];
  stream.on("content", (piece) => (pieces.push(piece), release()));
  const completion = await stream.finalChatCompletion();
  expect(pieces).toEqual(["One ", "two."]);
  expect(completion).toMatchObject({
    choices: [{ finish_reason: "stop" }],
    usage: { total_tokens: expect.any(Number) },
  });
});

test("a remark before a call is not streamed, so both forms give the same text", async () => {
  const turn = turns({ text: "Let me look.", calls: [call("uc_lookup")] }, { text: "Found." });
  const { chat, project } = await setUp([superAgent()], byPurpose({ turn }));
  await project.publish(line("Lookup"));
  expect(await textOf(await chat.create({ ...ASK, stream: true }))).toBe("Found.");
  expect((await chat.create(ASK)).choices[0]!.message.content).toBe("Found.");
});

test("text that is written again is never sent twice, and a different answer is noticed", () => {
  const sent = new SentText();
  expect(sent.take({ offset: 0, text: "One " })).toBe("One ");
  expect(sent.take({ offset: 0, text: "Uno " })).toBe("");
  expect(sent.take({ offset: 4, text: "dos." })).toBe("");
  expect(sent.restOf("One two.")).toBe("two.");
  expect(sent.restOf("Uno dos.")).toBeNull();
});

test("a run that fails is an error in either form, and the client does not run it again", async () => {
  const { chat, runs } = await setUp([agent()], () => ({ status: 400, error: "No credit." }));
  const failure = { type: "workflow_error", message: expect.stringContaining("No credit.") };
  await expect(chat.create(ASK)).rejects.toMatchObject({ status: 424, ...failure });
  await expect(textOf(await chat.create({ ...ASK, stream: true }))).rejects.toMatchObject(failure);
  expect(await runs()).toHaveLength(2);
});

test("a run that waits for a person says so in either form, and goes on", async () => {
  const { chat, project } = await setUp([humanTask("check")]);
  const completion: Body = await chat.create(ASK);
  expect(completion.switchboard.status).toBe("waiting");
  expect(await textOf(await chat.create({ ...ASK, stream: true }))).toContain(
    "waiting for a person",
  );
  for (const task of await project.tasks()) await api.answer(task);
  expect((await api.final({ id: completion.switchboard.execution_id })).status).toBe("succeeded");
});

test("hanging up cancels the run", async () => {
  const { chat, runs } = await setUp([agent()], heldModel().script);
  for await (const { choices } of await chat.create({ ...ASK, stream: true }))
    if (choices[0]!.delta.content) break;
  expect((await api.final((await runs())[0])).status).toBe("cancelled");
});

test("with an Idempotency-Key, a caller who hung up comes back to the same run", async () => {
  const { release, script } = heldModel();
  const { chat, runs } = await setUp([agent()], script);
  const options = { headers: { "idempotency-key": "once" } };
  for await (const { choices } of await chat.create({ ...ASK, stream: true }, options))
    if (choices[0]!.delta.content) break;
  const messages = [{ role: "system" as const, content: "Other." }, ...ASK.messages];
  await expect(chat.create({ ...ASK, messages }, options)).rejects.toMatchObject({
    code: "idempotency_key_reused",
  });
  release();
  expect((await chat.create(ASK, options)).choices[0]!.message.content).toBe("One two.");
  expect(await runs()).toHaveLength(1);
});

test("a file fills its field, and is stored once however often the history repeats it", async () => {
  const { chat, project } = await setUp([
    start(fields({ message: "string", doc: "file" })),
    end({ name: "{{ input.doc.name }}" }),
  ]);
  const file = { filename: "note.txt", file_data: `data:text/plain;base64,${btoa("Hello")}` };
  const first = { role: "user" as const, content: [{ type: "file" as const, file }] };
  const followUp = [first, { role: "assistant" as const, content: "Got it." }, ...ASK.messages];
  for (const messages of [[first], followUp]) {
    const completion = await chat.create({
      model: "desk",
      messages,
      response_format: { type: "json_object" },
    });
    expect(JSON.parse(completion.choices[0]!.message.content!)).toEqual({ name: "note.txt" });
  }
  expect((await api.ok("GET", `/projects/${project.id}/files`)).data).toMatchObject([{ size: 5 }]);
  await expect(chat.create(ASK)).rejects.toMatchObject({
    status: 400,
    code: "attachment_required",
  });
});

test("an image in a message reaches the model", async () => {
  const { chat, model } = await setUp();
  const url = `data:image/png;base64,${PIXEL}`;
  await chat.create({
    model: "desk",
    messages: [
      {
        role: "user",
        content: [
          { type: "text", text: "What is it?" },
          { type: "image_url", image_url: { url } },
        ],
      },
    ],
  });
  expect(JSON.stringify(model.requests[0]!.body.messages)).toContain(url);
});

test("every refusal is in OpenAI's shape, names its cause and starts nothing", async () => {
  const { chat, client, project, runs } = await setUp();
  const linked = [
    { role: "user", content: [{ type: "image_url", image_url: { url: `${served.url()}/a.png` } }] },
  ];
  const refusals: [object, number, string][] = [
    [{ n: 2 }, 400, "n"],
    [{ tools: [{ type: "function" }], tool_choice: "required" }, 400, "tool_choice"],
    [{ tool_choice: { type: "function", function: { name: "a" } } }, 400, "tool_choice"],
    [{ response_format: { type: "json_schema" } }, 400, "response_format"],
    [{ messages: [] }, 400, "messages"],
    [{ messages: [{ role: "assistant", content: "Hi" }] }, 400, "messages"],
    [{ messages: [{ role: "tool", content: "Hi" }] }, 400, "messages"],
    [{ messages: [{ role: "critic", content: "Hi" }] }, 400, "messages.0.role"],
    [{ messages: linked }, 400, "messages.0.content.0"],
  ];
  for (const [change, status, param] of refusals)
    await expect(chat.create({ ...ASK, ...change })).rejects.toMatchObject({ status, param });
  await expect(served.openAi(project, "wrong").models.list()).rejects.toMatchObject({
    status: 401,
    type: "authentication_error",
  });
  await expect(client.embeddings.create({ model: "desk", input: "Hi" })).rejects.toMatchObject({
    status: 404,
    type: "invalid_request_error",
  });
  const outsider = served.openAi(project, await served.key(await api.project()));
  await expect(outsider.chat.completions.create(ASK)).rejects.toMatchObject({ status: 404 });
  expect(await runs()).toEqual([]);
});

test("any messages are read or refused", () => {
  const part = fc.record(
    {
      type: fc.constantFrom("text", "image_url", "file", "refusal"),
      text: fc.string(),
      image_url: fc.string().map((text) => `data:image/png;base64,${text}`),
      file: fc.record({ filename: fc.string(), file_data: fc.base64String() }),
    },
    { requiredKeys: ["type"] },
  );
  const role = fc.constantFrom("user", "assistant", "system");
  const message = fc.record({
    role,
    content: fc.oneof(fc.string(), fc.array(part, { maxLength: 2 }), fc.jsonValue()),
  });
  const property = fc.property(fc.array(message, { maxLength: 4 }), (messages) => {
    try {
      const chat = readMessages(readChatRequest({ model: "desk", messages }).messages);
      return chat.message.trim() !== "" || chat.files.length > 0;
    } catch (error) {
      return error instanceof RequestError;
    }
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});
