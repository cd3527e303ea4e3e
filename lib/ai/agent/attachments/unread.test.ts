import { expect, it } from "vitest";
import { agent, fields, line, start, superAgent } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { samplePdf, samplePng, scannedPdf } from "@/test/sample-files";

const api = useRuntime();
const output_fields = { total: { type: "number" } };

async function setUp(name, bytes) {
  const project = await api.project();
  const model = await project.model(() => ({ text: '{"total": 12}' }));
  return { project, model, file: (await project.upload(name, bytes)).id };
}

it.each([
  ["scan.pdf", "no_text", scannedPdf()],
  ["broken.pdf", "file_corrupt", "%PDF-1.4 cut short"],
  ["long.txt", "attachment_cut", "word ".repeat(50_000)],
])(
  "an agent with declared outputs fails on %s before it asks its model",
  async (name, code, bytes) => {
    const { project, model, file } = await setUp(name, bytes);
    const document = line("Read", [start(fields({ file: "file" })), agent({ output_fields })]);
    const { error } = await project.run(document, { file });
    expect(error).toMatchObject({ code, message: expect.stringContaining(name) });
    expect(model.requests).toEqual([]);
  },
);

it.each([
  ["text.pdf", samplePdf("The total is 12.")],
  ["photo.png", samplePng()],
])("goes on when its model is shown %s", async (name, bytes) => {
  const { project, file } = await setUp(name, bytes);
  const run = await project.run(line("Read", [agent({ output_fields })]), undefined, {
    attachments: [file],
  });
  expect(run.output).toEqual({ total: 12 });
});

it("Extract fails on a partly scanned file, unless it was asked for the readable part", async () => {
  const { project, file } = await setUp("mixed.pdf", samplePdf("Page one", null));
  const read = (name, more) => {
    const extract = { id: "read", type: "extract", config: { source: "input.file", ...more } };
    return project.run(line(name, [start(fields({ file: "file" })), extract]), { file });
  };
  expect((await read("Whole")).error.code).toBe("pages_without_text");
  expect(await read("Part", { allow_partial: true })).toMatchObject({
    output: { text: expect.stringContaining("Page one") },
    warnings: [{ code: "pages_without_text" }],
  });
});

it("goes on in chat, where the user sees the warning, and with a workflow that takes the file", async () => {
  const { project, file } = await setUp("scan.pdf", scannedPdf());
  const door = await project.publish(line("Door", [superAgent({ output_fields })]));
  const ask = (more = {}) => api.run(door, { message: "Total?" }, { attachments: [file], ...more });
  const warned = { status: "succeeded", warnings: [{ code: "no_text" }] };
  expect((await ask()).error.code).toBe("no_text");
  const { id } = await api.ok("POST", `/workflows/${door.id}/conversations`, { user_id: "ann" });
  expect(await ask({ conversation_id: id, user_id: "ann" })).toMatchObject(warned);
  await project.publish(line("Recognise", [start(fields({ scan: "file" }))]));
  expect(await ask()).toMatchObject(warned);
});
