import type { RunUser } from "@/lib/core/run";

/** The embedded chat through which somebody asks. They have the role of member, in that one workflow. */
export interface EmbedAccess {
  projectId: string;
  workflowId: string;
  /** Null for a member. Otherwise the actor's own `id` is that of no account. */
  external: RunUser | null;
}

export interface UserActor {
  kind: "user";
  id: string;
  name: string;
  email: string;
  instanceAdmin: boolean;
  embed?: EmbedAccess;
}

/** The holder of `SWITCHBOARD_ADMIN_KEY`, or the product itself. */
export interface InstanceActor {
  kind: "instance";
  name: string;
  instanceAdmin: true;
}

export type Role = "member" | "builder" | "admin";

/** The holder of a project's key. */
export interface KeyActor {
  kind: "key";
  id: string;
  name: string;
  projectId: string;
  role: Role;
  /** May name the caller's own end users, by `user_id`. */
  actAsUser: boolean;
  /** The ids of the only workflows that exist for it. Null if it is not kept to any. */
  workflows: string[] | null;
  expiresAt: Date | null;
  instanceAdmin: false;
}

/** Who is asking. Every function that a route, action or page calls takes one first. */
export type Actor = UserActor | KeyActor | InstanceActor;

export function instanceActor(name: string): InstanceActor {
  return { kind: "instance", name, instanceAdmin: true };
}

export function embedOf(actor: Actor): EmbedAccess | undefined {
  return actor.kind === "user" ? actor.embed : undefined;
}

export function isKeptKey(actor: Actor): boolean {
  return actor.kind === "key" && actor.workflows !== null;
}
