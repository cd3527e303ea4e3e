import { expect, test } from "vitest";
import { prisma } from "@/lib/platform/db/client";
import { startEmbeddingServer } from "@/test/embedding-server";
import { newCollection } from "@/test/knowledge";
import { useRuntime } from "@/test/runtime";
import { pdfOf, samplePdf } from "@/test/sample-files";
import { MOST_PASSAGES } from "./limits";

const api = useRuntime();

const HR = { user_id: "ann", user_groups: ["hr"] };
const PICTURE = "612 0 0 792 0 0 cm /Picture Do";

test("finds a passage with its page and heading, and says why a document failed", async () => {
  const page =
    "BT /F 18 Tf 36 760 Td (Parking) Tj /F 10 Tf 0 -30 Td (Bicycles go in the cellar.) Tj ET";
  const files = {
    "site/rules.pdf": pdfOf(["BT /F 10 Tf 36 760 Td (Welcome.) Tj ET", page]),
    "rates.csv": "city;rate\nOslo;90\n",
    "broken.pdf": "%PDF-1.4 nothing",
    "empty.txt": "",
  };
  const collection = await newCollection(await api.project(), {}, files);

  expect(await collection.search("bicycle")).toMatchObject([
    { path: "site/rules.pdf", page: 2, heading: "Parking", text: "Bicycles go in the cellar." },
  ]);
  expect((await collection.search("oslo"))[0].text).toBe("| city | rate |\n| Oslo | 90 |");
  const codes = (await collection.documents()).map(({ error }) => error?.code);
  expect(codes).toEqual(["file_corrupt", "file_empty", undefined, undefined]);
  await api.ok("POST", `/collections/${collection.id}/retry`);
  expect((await collection.settled()).documents).toEqual({ ready: 2, indexing: 0, failed: 2 });
});

test("a replaced or deleted document is not found again, and the same bytes change nothing", async () => {
  const collection = await newCollection(
    await api.project(),
    {},
    { "a.md": "Apples.", "b.md": "Apples too." },
  );
  expect(await collection.paths("apples")).toHaveLength(2);
  const [a, b] = await collection.documents();

  expect(await collection.put("./a.md", "Apples.")).toEqual({ ...a, change: "unchanged" });
  expect(await collection.put("a.md", "Pears.")).toMatchObject({ id: a.id, change: "replaced" });
  await api.ok("DELETE", `/documents/${b.id}`);
  expect([await collection.paths("apples"), await collection.paths("pears")]).toEqual([
    [],
    ["a.md"],
  ]);

  expect(await collection.put("a.md", "")).toMatchObject({ status: "failed" });
  expect(await collection.paths("pears")).toEqual([]);
  expect((await collection.settled()).passages).toBe(0);
});

test("groups apply before ranking, and outlast a replacement", async () => {
  const collection = await newCollection(
    await api.project(),
    {},
    { "open.md": "Salary day is the 25th." },
  );
  const before = await collection.search("salary", { limit: 1 });
  const closed = await collection.put("bands.md", "Salary salary bands.", { groups: '["hr"]' });
  await collection.put("bands.md", "Salary salary salary bands.");

  expect(
    await collection.search("salary", { limit: 1, user_id: "bob", user_groups: ["it"] }),
  ).toEqual(before);
  expect(await collection.paths("salary", HR)).toEqual(["bands.md", "open.md"]);
  await api.ok("PATCH", `/documents/${closed.id}`, { groups: [] });
  expect(await collection.paths("bands")).toEqual(["bands.md"]);
  await api.ok("PATCH", `/collections/${collection.id}`, { groups: ["hr"] });
  expect([await collection.paths("bands"), await collection.paths("bands", HR)]).toEqual([
    [],
    ["bands.md"],
  ]);
  expect((await collection.tryPut("x.md", "x", { groups: '["hr"' })).status).toBe(422);
});

test("searches by words while the embedding model is down, and by meaning once it is back", async () => {
  const project = await api.project();
  const server = await startEmbeddingServer();
  const connection = { name: "Vectors", kind: "embedding", base_url: server.url, model: "tiny" };
  await api.ok("POST", `/projects/${project.id}/llm-configs`, connection);
  server.isDown = true;
  const collection = await newCollection(
    project,
    {},
    { "a.md": "Your leave.", "b.md": "Your laptop." },
  );

  expect((await collection.settled()).vectors_error).toContain("Vectors");
  await expect.poll(() => collection.paths("laptop")).toEqual(["b.md"]);
  expect(await collection.paths("holiday")).toEqual([]);
  server.isDown = false;
  await api.ok("POST", `/collections/${collection.id}/retry`);
  await collection.settled();
  expect(await collection.paths("holiday")).toEqual(["a.md"]);
  expect(server.texts.filter((text) => text.startsWith("Your"))).toHaveLength(2);

  const damaged = { where: { projectId: project.id }, data: { secrets: "damaged" } };
  await prisma().connection.updateMany(damaged);
  expect(await collection.paths("laptop")).toEqual(["b.md"]);
});

test("takes over from a process that died, and gives up on a document that keeps ending them", async () => {
  const collection = await newCollection(
    await api.project(),
    {},
    { "a.md": "One.", "b.md": "Two." },
  );
  for (const [index, { id }] of (await collection.documents()).entries()) {
    const data = {
      status: "indexing",
      claim: "dead",
      claimedUntil: new Date(),
      attempts: 1 + 3 * index,
    };
    await prisma().knowledgeDocument.update({ where: { id }, data });
  }
  await collection.settled();
  expect(await collection.documents()).toMatchObject([
    { status: "ready" },
    { error: { code: "indexing_interrupted" } },
  ]);
});

test("refuses a document past the project's limit", async () => {
  const project = await api.project();
  const [full, other] = [await newCollection(project), await newCollection(project)];
  const fill = (passageCount) =>
    prisma().collection.update({ where: { id: full.id }, data: { passageCount } });
  await fill(MOST_PASSAGES - 1);
  await other.put("two.pdf", samplePdf("One.", "Two."));
  await other.settled();
  expect((await other.documents())[0].error.code).toBe("limit_exceeded");
  await fill(MOST_PASSAGES);
  expect((await other.tryPut("a.md", "One.")).status).toBe(413);
});

test("the project's model reads a scanned page, of an attachment too, if it takes images", async () => {
  const project = await api.project();
  let reply = { status: 400, error: "This model does not support image input." };
  const model = await project.model(() => reply);
  const scan = pdfOf([PICTURE], undefined, 60);
  const collection = await newCollection(project, {}, { "scan.pdf": scan });
  const [failed] = await collection.documents();
  expect(failed.error.message).toContain("takes no images");

  reply = { text: "# Fire\nMeet at the fountain." };
  await api.ok("POST", `/documents/${failed.id}/retry`);
  await collection.settled();
  expect(await collection.search("fountain")).toMatchObject([
    { page: 1, heading: "Fire", scanned: true },
  ]);
  expect(JSON.stringify(model.requests.at(-1).body)).toContain("data:image/png;base64,");
  const { reading } = await project.upload("scan.pdf", scan);
  expect(reading).toMatchObject({ kind: "document", warnings: [{ code: "pages_read_by_model" }] });
});
