import { randomUUID } from "node:crypto";
import type { Role, UserActor } from "@/lib/platform/access/actor";
import { Api, type Project } from "./api-client";

export const PASSWORD = "a long password";

export interface TestMember {
  id: string;
  email: string;
  /** For a `cookie` header. The API takes it for reading; pass `actor` to `lib/` for the rest. */
  cookie: string;
  actor: UserActor;
}

export interface TestKey {
  id: string;
  key: string;
  /** The same API, called with this key. */
  api: Api;
}

/** A request to `/api/auth`, such as `/sign-in/email`. */
export function postAuth(api: Api, path: string, body: unknown, headers = {}): Promise<Response> {
  return api.send(`/api/auth${path}`, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
}

/** Every cookie that a reply sets, as a `cookie` header. */
export function cookieOf(response: Response): string {
  const cookies = response.headers.getSetCookie();
  return cookies.map((cookie) => cookie.split(";")[0]).join("; ");
}

/** The token of a new invitation. `more` may hold `email` and `attributes`. */
export async function invite({ api, id }: Project, role: Role, more = {}): Promise<string> {
  const { url } = await api.ok("POST", `/projects/${id}/invitations`, { role, ...more });
  return url.split("/").at(-1);
}

/** Somebody new, who has joined by an invitation and is signed in. */
export async function newMember(project: Project, role: Role, more = {}): Promise<TestMember> {
  const { api } = project;
  const [name, email] = [`A ${role}`, `${role}-${randomUUID()}@example.com`];
  const token = await invite(project, role, more);
  const response = await postAuth(api, "/join", { token, name, email, password: PASSWORD });
  if (!response.ok) throw new Error(`Joining: ${await response.text()}`);
  const { data } = await api.ok("GET", `/projects/${project.id}/members`);
  const id: string = data.find((member: { email: string }) => member.email === email).user_id;
  const actor: UserActor = { kind: "user", id, name, email, instanceAdmin: false };
  return { id, email, cookie: cookieOf(response), actor };
}

/** `more` may hold `act_as_user` and `name`. */
export async function newKey({ api, id }: Project, role: Role, more = {}): Promise<TestKey> {
  const made = await api.ok("POST", `/projects/${id}/keys`, { name: role, role, ...more });
  return {
    id: made.id,
    key: made.key,
    api: withHeaders(api, { authorization: `Bearer ${made.key}` }),
  };
}

/** The same API, with these headers in place of the admin key. */
export function withHeaders(api: Api, given: Record<string, string>): Api {
  return new Api((path, init) => {
    const headers = new Headers(init.headers);
    headers.delete("authorization");
    for (const [name, value] of Object.entries(given)) headers.set(name, value);
    return api.send(path, { ...init, headers });
  });
}
