import { createHash } from "node:crypto";
import { createReadStream, openAsBlob } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { isIgnoredName } from "@/lib/ai/knowledge/ignored-names";
import { normalPath } from "@/lib/ai/knowledge/store/put-document";
import type { CollectionView, DocumentView } from "@/lib/ai/knowledge/views";
import { messageOf, StartError } from "@/lib/core/errors";
import type { Page } from "@/lib/core/page";
import { connect, isUnreachable, type Client } from "../client";
import { findProject } from "../find";
import { printable } from "../printable";
import { refuseFileError } from "../read-paths";
import type { ServerOptions } from "../server-options";

export interface SyncOptions extends ServerOptions {
  collection?: string;
  groups?: string;
  dryRun?: boolean;
  allowEmpty?: boolean;
}

export async function syncFolder(folder: string, options: SyncOptions): Promise<void> {
  const files = await filesIn(folder).catch(refuseFileError);
  // A share that is not mounted looks like an empty folder.
  if (files.size === 0 && !options.allowEmpty)
    throw new StartError(
      `There is no file in ${folder}. To delete every document, add --allow-empty.`,
    );
  const client = await connect(options);
  try {
    const name = options.collection ?? path.basename(path.resolve(folder));
    const id = await collectionNamed(client, name, options);
    const failures = await mirror(client, id, files, options);
    if (!options.dryRun) failures.push(...(await awaitIndexing(client, `/collections/${id}`)));
    if (failures.length > 0) throw new StartError(printable(failures.join("\n")));
  } finally {
    await client.close();
  }
}

/** Each file's place on the disk, by its path as a document. Links that lead out of the folder are left. */
async function filesIn(folder: string): Promise<Map<string, string>> {
  const root = await realpath(folder);
  const files = new Map<string, string>();
  async function visit(directory: string): Promise<void> {
    for (const entry of await readdir(directory, { withFileTypes: true })) {
      const file = path.join(directory, entry.name);
      if (isIgnoredName(entry.name)) continue;
      if (entry.isDirectory()) await visit(file);
      const target = await realpath(file).catch(() => "");
      if (target.startsWith(root + path.sep) && (await stat(target)).isFile())
        files.set(normalPath(path.relative(root, file)), file);
    }
  }
  await visit(root);
  return files;
}

async function listAll<Item>(client: Client, address: string, filter = ""): Promise<Item[]> {
  const items: Item[] = [];
  for (let cursor: string | null = ""; cursor !== null;) {
    const query: string = `limit=200${filter}${cursor && `&cursor=${cursor}`}`;
    const page: Page<Item> = await client.call("GET", `${address}?${query}`);
    items.push(...page.data);
    cursor = page.next_cursor;
  }
  return items;
}

/** Null in a dry run, if the collection does not exist yet. */
async function collectionNamed(
  client: Client,
  name: string,
  { project, dryRun }: SyncOptions,
): Promise<string | null> {
  const address = `/projects/${await findProject(client, project)}/collections`;
  const all = await listAll<CollectionView>(client, address);
  const found = all.find((collection) => collection.id === name || collection.name === name);
  if (found) return found.id;
  console.log(printable(`new collection "${name}"`));
  return dryRun ? null : (await client.call<CollectionView>("POST", address, { name })).id;
}

/** Gives a line for each file that could not be sent. */
async function mirror(
  client: Client,
  id: string | null,
  files: Map<string, string>,
  { dryRun, groups }: SyncOptions,
): Promise<string[]> {
  const address = `/collections/${id}/documents`;
  const listed = id ? await listAll<DocumentView>(client, address) : [];
  const stored = new Map(listed.map((document) => [document.path, document]));
  const kept = listed.filter((document) => document.groups.length > 0);
  const groupsByDigest = new Map(kept.map((it) => [it.sha256, JSON.stringify(it.groups)]));
  const tally = { added: 0, replaced: 0, deleted: 0, unchanged: 0 };
  const note = (change: keyof typeof tally, name: string): void => {
    tally[change] += 1;
    if (change !== "unchanged") console.log(printable(`${change.padEnd(8)} ${name}`));
  };
  const failures: string[] = [];
  for (const [name, file] of files) {
    try {
      const old = stored.get(name);
      const digest = await digestOf(file);
      const isSame = old?.sha256 === digest;
      // Renaming a file must not open it to everybody.
      const inherited = old ? undefined : groupsByDigest.get(digest);
      const isRegrouped = groups !== undefined && groups !== old?.groups.join(",");
      if (!dryRun && (!isSame || isRegrouped))
        await client.call("POST", address, await formOf(name, file, groups ?? inherited));
      note(isSame ? "unchanged" : old ? "replaced" : "added", name);
    } catch (error) {
      if (isUnreachable(error)) throw error;
      failures.push(`${name}: ${messageOf(error)}`);
    }
  }
  for (const document of listed.filter((it) => !files.has(it.path))) {
    if (!dryRun) await client.call("DELETE", `/documents/${document.id}`);
    note("deleted", document.path);
  }
  const counts = Object.entries(tally).map(([change, count]) => `${count} ${change}`);
  console.log(`${dryRun ? "A dry run, which changed nothing" : "Synced"}: ${counts.join(", ")}.`);
  return failures;
}

async function digestOf(file: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(file), hash);
  return hash.digest("hex");
}

async function formOf(name: string, file: string, groups?: string): Promise<FormData> {
  const form = new FormData();
  form.set("path", name);
  if (groups !== undefined) form.set("groups", groups);
  form.set("file", await openAsBlob(file), path.basename(file));
  return form;
}

/** Gives a line for each document that has failed. */
async function awaitIndexing(client: Client, address: string): Promise<string[]> {
  // This also wakes the indexer for what an earlier, interrupted command left.
  let collection = await client.call<CollectionView>("POST", `${address}/retry`);
  while (collection.documents.indexing > 0) {
    await sleep(250);
    collection = await client.call<CollectionView>("GET", address);
  }
  if (collection.vectors_error)
    console.error(printable(`Some are found by words alone: ${collection.vectors_error}`));
  const failed = await listAll<DocumentView>(client, `${address}/documents`, "&status=failed");
  return failed.map((document) => `${document.path}: ${document.error?.message}`);
}
