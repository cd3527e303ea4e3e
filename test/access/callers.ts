// Who tries each row of the table.
import type { Actor, Role } from "@/lib/platform/access/actor";
import { setupLink } from "@/lib/platform/access/first-visit";
import { actorFromKey } from "@/lib/platform/access/keys";
import { actorFromSession } from "@/lib/platform/access/session";
import { settings } from "@/lib/platform/settings/settings";
import { cookieOf, newKey, newMember, PASSWORD, postAuth } from "../accounts";
import type { Api, Project } from "../api-client";
import { TEST_ADMIN_KEY } from "../keys";

export type CallerName =
  | Role
  | `${Role} key`
  | "acting key"
  | "outsider"
  | "outsider key"
  | "nobody"
  | "instance admin"
  | "instance key"
  | "colleague";

export interface Caller {
  name: CallerName;
  /** In the project that the rows are about. */
  role: Role | null;
  actor: Actor | null;
  headers: Record<string, string>;
}

async function person(name: CallerName, role: Role | null, cookie: string): Promise<Caller> {
  const headers = { cookie, origin: new URL(settings().url).origin };
  return { name, role, headers, actor: await actorFromSession(new Headers(headers)) };
}

async function holder(name: CallerName, role: Role | null, key: string): Promise<Caller> {
  const headers = { authorization: `Bearer ${key}` };
  return { name, role, headers, actor: await actorFromKey(key) };
}

/** Before any other account. They try only the rows that nobody else may use. */
export async function instanceAdmins(api: Api): Promise<Caller[]> {
  const token = new URL((await setupLink())!).searchParams.get("token");
  const account = { name: "Owner", email: "owner@example.com", password: PASSWORD };
  const cookie = cookieOf(await postAuth(api, "/setup", { ...account, token }));
  return [
    await person("instance admin", "admin", cookie),
    await holder("instance key", "admin", TEST_ADMIN_KEY),
  ];
}

export async function joined(project: Project, name: CallerName, role: Role): Promise<Caller> {
  return person(name, role, (await newMember(project, role)).cookie);
}

export async function everybody(project: Project): Promise<Caller[]> {
  const elsewhere = await project.api.project();
  const acting = { act_as_user: true };
  const roles = ["member", "builder", "admin"] as const;
  return Promise.all([
    ...roles.map((role) => joined(project, role, role)),
    ...roles.map(async (role) => holder(`${role} key`, role, (await newKey(project, role)).key)),
    holder("acting key", "member", (await newKey(project, "member", acting)).key),
    person("outsider", null, (await newMember(elsewhere, "admin")).cookie),
    holder("outsider key", null, (await newKey(elsewhere, "admin", acting)).key),
    { name: "nobody", role: null, actor: null, headers: {} },
  ]);
}
