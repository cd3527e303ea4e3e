import { expect, it } from "vitest";
import { prisma } from "@/lib/platform/db/client";
import { settings } from "@/lib/platform/settings/settings";
import { useTestDatabase } from "@/test/database";
import { sampleDocx, sampleOle } from "@/test/sample-files";
import { mediaTypeOf } from "../formats/media-type";
import { readingOf, textOf } from "./read";
import { storeFile } from "./store";

useTestDatabase();

async function stored(name, bytes) {
  const { id: projectId } = await prisma().project.create({ data: { name } });
  return storeFile(
    { projectId, owner: null, name, mediaType: mediaTypeOf(name, null, bytes) },
    bytes,
  );
}

it("reads a file once for all who ask, and never cuts a character in two", async () => {
  const file = await stored("a.md", Buffer.from("a😀b"));
  const [first, second] = await Promise.all([readingOf(file), readingOf(file)]);
  expect(second).toBe(first);
  await prisma().fileChunk.deleteMany({ where: { fileId: file.id } });
  expect(await readingOf(file)).toEqual({
    kind: "document",
    pages: null,
    characters: 4,
    warnings: [],
  });
  expect([await textOf(file), await textOf(file, 2), await textOf(file, 3)]).toEqual([
    "a😀b",
    "a",
    "a😀",
  ]);
});

it("reads a file that was past a limit once that is raised", async () => {
  const file = await stored("a.docx", sampleDocx("Hello"));
  settings().limits.unpackedBytes = 10;
  expect((await readingOf(file)).error.code).toBe("file_too_large");
  settings().limits.unpackedBytes = 10_000;
  expect(await textOf(file)).toBe("Hello");
});

it("tells a damaged old workbook from one with a password", async () => {
  const messageFor = async (stream) =>
    (await readingOf(await stored("a.xlsx", sampleOle(stream)))).error.message;
  expect(await messageFor("Workbook")).toMatch(/corrupt/);
  expect(await messageFor("EncryptedPackage")).toMatch(/password/);
});

it("reads a file again that an earlier reader read", async () => {
  const file = await stored("a.docx", sampleDocx("Hello"));
  const reading = { kind: "document", pages: null, characters: 3, warnings: [] };
  await prisma().file.update({ where: { id: file.id }, data: { reading, text: "Old" } });
  expect(await textOf(file)).toBe("Hello");
});
