import type { Warning } from "@/lib/core/errors";
import { fileIdOf, type FileValue } from "@/lib/core/file";
import type { Json } from "@/lib/core/json";
import type { RequestFacts } from "@/lib/core/model";
import type { RunFacts } from "@/lib/core/node-context";
import { GAP_CODES, type Reading } from "@/lib/files/reading/reading";
import { readingOf, textOf } from "@/lib/files/stored/read";
import { filesOfRun, reachedFiles } from "@/lib/files/stored/run-files";
import { throughOutage } from "@/lib/platform/db/outage";
import { withheldImages } from "./images";
import type { NamedFiles } from "./named-files";
import { attachmentsPrompt } from "./prompt";
import { fairShares } from "./shares";
import { nameTables, type Table } from "./tables";
import { QUERY_PREFIX, type ListedFile } from "./wording";

/** Of all documents together. */
const MOST_CHARACTERS = 200_000;
const MOST_FILES = 100;
const MOST_PROBLEMS_LISTED = 20;
const GAPS = new Set(["attachment_cut", "image_withheld", ...GAP_CODES]);

/** What a step makes of its files. Plain JSON, without their bytes: it is checkpointed. */
export interface Attachments {
  files: FileValue[];
  /** For the system prompt. */
  prompt: string[];
  images: FileValue[];
  tables: Table[];
  warnings: Warning[];
  /** The warnings that say that the model lacks a file, or a part of one. */
  unread?: Warning[];
}

export const NO_ATTACHMENTS: Attachments = {
  files: [],
  prompt: [],
  images: [],
  tables: [],
  warnings: [],
};

export interface ReadFile {
  file: FileValue;
  reading: Reading;
  /** How many characters of a document a model gets, and those characters. */
  share: number;
  text: string;
}

/** Asks the database nothing when there are no files. */
export async function gatherAttachments(run: RunFacts, named: NamedFiles): Promise<Attachments> {
  if (run.attachments.length + named.listed.length + named.inMessage.length === 0)
    return NO_ATTACHMENTS;
  const { files, warnings } = await resolve(run, named);
  const read = await readAttachments(files);
  const images = read.filter(({ reading }) => reading.kind === "image").map(({ file }) => file);
  const withheld = withheldImages(images);
  const listed: ListedFile[] = [];
  const unread = [...warnings];
  for (const { file, reading, share } of read) {
    const problems = problemsOf(reading, share, withheld.get(file.id));
    const notices = problems.map(({ code, message }) => ({
      code,
      message: `${file.name}: ${message}`,
    }));
    warnings.push(...notices);
    unread.push(...notices.filter(({ code }) => reading.kind === "unreadable" || GAPS.has(code)));
    listed.push(listing(file, withheld.has(file.id) ? "unreadable" : reading.kind, problems));
  }
  const documents = read.flatMap(({ file, share, text }) =>
    share > 0 ? { id: file.id, text } : [],
  );
  const tables = tablesIn(read);
  return {
    files,
    prompt: attachmentsPrompt(listed, documents, tables, missingNames(run, files)),
    images: images.filter(({ id }) => !withheld.has(id)),
    tables,
    warnings,
    unread,
  };
}

/** The documents among the files share the room between them. */
export async function readAttachments(files: FileValue[]): Promise<ReadFile[]> {
  const read: ReadFile[] = [];
  for (const file of files) read.push({ file, reading: await readingOf(file), share: 0, text: "" });
  const lengths = read.map(({ reading }) => (reading.kind === "document" ? reading.characters : 0));
  const shares = fairShares(lengths, MOST_CHARACTERS);
  for (const [index, item] of read.entries()) {
    item.share = shares[index] ?? 0;
    if (item.share > 0) item.text = await textOf(item.file, item.share);
  }
  return read;
}

export function tablesIn(read: ReadFile[]): Table[] {
  return nameTables(
    read.flatMap(({ file, reading }) =>
      reading.kind === "table" ? { file, datasets: reading.datasets } : [],
    ),
  );
}

export function attachmentFacts({ files, tables }: Attachments): Partial<RequestFacts> {
  return {
    tables: tables.map((table) => ({ ...table, tool: QUERY_PREFIX + table.name })),
    readFiles: async () =>
      (await throughOutage(() => readAttachments(files))).map(({ file, reading, text }) => ({
        file,
        text,
        error: reading.kind === "unreadable" ? reading.error.message : null,
      })),
  };
}

/** A file that the builder listed must be there. Any other may have been deleted, or only look like one. */
async function resolve(
  run: RunFacts,
  named: NamedFiles,
): Promise<Pick<Attachments, "files" | "warnings">> {
  const required = named.listed.length > 0 ? await filesOfRun(run, named.listed) : [];
  const wanted: Json[] = [...run.attachments, ...required, ...named.inMessage];
  const ids = [...new Set(wanted.flatMap((value) => fileIdOf(value) ?? []))];
  const found = new Map((await reachedFiles(run, ids)).map((file) => [file.id, file]));
  const all = ids.flatMap((id) => found.get(id) ?? []);
  const warnings = missingNames(run, all).map((name) => ({
    code: "attachment_missing",
    message: `${name}: The file has been deleted, so the model did not get it. Attach it again if it is needed.`,
  }));
  if (all.length > MOST_FILES) {
    const message = `The model got only the latest ${MOST_FILES} of ${all.length} files.`;
    warnings.push({ code: "too_many_attachments", message });
  }
  return { files: all.slice(-MOST_FILES), warnings };
}

function missingNames({ attachments }: RunFacts, files: FileValue[]): string[] {
  const present = new Set(files.map(({ id }) => id));
  return attachments.filter(({ id }) => !present.has(id)).map(({ name }) => name);
}

function problemsOf(reading: Reading, share: number, whyWithheld: string | undefined): Warning[] {
  if (reading.kind === "unreadable") return [reading.error];
  if (whyWithheld) return [{ code: "image_withheld", message: whyWithheld }];
  if (reading.kind !== "document" || share === reading.characters) return reading.warnings;
  const [given, whole, most] = [share, reading.characters, MOST_CHARACTERS].map((count) =>
    count.toLocaleString("en"),
  );
  const message = `The text was cut: the model got the first ${given} of its ${whole} characters, as all documents share ${most}. To ask about the rest, attach that part alone.`;
  return [{ code: "attachment_cut", message }, ...reading.warnings];
}

function listing(
  { id, ...file }: FileValue,
  kind: Reading["kind"],
  problems: Warning[],
): ListedFile {
  const forms = {
    document: "document",
    table: "tables",
    image: "image",
    unreadable: "nothing",
  } as const;
  const messages = problems.slice(0, MOST_PROBLEMS_LISTED).map(({ message }) => message);
  return {
    ...file,
    file_id: id,
    given_as: forms[kind],
    ...(messages.length > 0 && { problems: messages }),
  };
}
