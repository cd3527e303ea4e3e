// Which workflows use a credential, a connection, a collection or a variable.
import { RequestError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { analyze, type Analysis } from "@/lib/core/workflow/analyze";
import type { Transaction } from "@/lib/platform/db/client";
import { nodeTypes } from "./node-types";
import type { SettingUser } from "./settings-views";

const MOST_NAMED = 10;

interface Setting {
  projectId: string;
  kind: "credential" | "connection" | "collection" | "variable";
  name: string;
  /** If it is left out, only those that use the name count. */
  id?: string;
}

/** Refuses a deletion, and names the drafts and published versions that it would break. */
export async function refuseIfInUse(transaction: Transaction, setting: Setting): Promise<void> {
  const users = await usersOf(transaction, setting);
  if (users.length > 0) throw inUse(setting, users, "Steps that use it fail once it is deleted.");
}

/** A draft shows the problem at once, but a published version would just begin to fail. */
export async function refuseBreakingRename(
  transaction: Transaction,
  setting: Omit<Setting, "id">,
): Promise<void> {
  const users = (await usersOf(transaction, setting)).filter(({ published }) => published);
  if (users.length > 0)
    throw inUse(setting, users, "Publish them with its id in place of its name, then rename it.");
}

function inUse({ kind, name }: Setting, users: SettingUser[], advice: string): RequestError {
  const named = users
    .slice(0, MOST_NAMED)
    .map(({ workflow_name, published }) => `${published ? "" : "the draft of "}"${workflow_name}"`);
  const more = users.length > MOST_NAMED ? ` and ${users.length - MOST_NAMED} more` : "";
  const message = `The ${kind} "${name}" is used by ${named.join(", ")}${more}. ${advice}`;
  return new RequestError(409, "in_use", message, undefined, { used_by: users });
}

/** Only the documents whose text holds its name or id are read. */
async function usersOf(transaction: Transaction, setting: Setting): Promise<SettingUser[]> {
  const { projectId, name, id = name } = setting;
  const [spelt, speltId] = [name, id].map((key) => JSON.stringify(key).slice(1, -1));
  const rows = await transaction.$queryRaw<(SettingUser & { text: string })[]>`
    SELECT w.id AS workflow_id, w.name AS workflow_name, d.published, d.text
    FROM workflows w
    LEFT JOIN versions v ON v.workflow_id = w.id AND v.number = w.published_version
    LEFT JOIN snapshots s ON s.id = v.snapshot_id,
    LATERAL (VALUES (false, w.draft::text), (true, s.document::text)) d (published, text)
    WHERE w.project_id = ${projectId} AND (strpos(d.text, ${spelt}) > 0 OR strpos(d.text, ${speltId}) > 0)
    ORDER BY w.name, d.published`;
  const users = rows
    .filter(({ text }) => uses(analyze(JSON.parse(text) as JsonObject, nodeTypes()), setting))
    .map(({ text: _text, ...user }) => [user.workflow_id, user] as const);
  return [...new Map(users).values()];
}

function uses({ links, variables }: Analysis, { kind, name, id }: Setting): boolean {
  if (kind === "variable") return variables === "all" || variables.includes(name);
  return links.some(
    (link) => link.kind === kind && !(link.weak && id) && [name, id].includes(link.target),
  );
}
