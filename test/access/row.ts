// What a row of the table says, and what each caller should get from it.
import { isAtLeast } from "@/lib/platform/access/authorize";
import type { Access } from "@/lib/server/api/route";
import type { Caller, CallerName } from "./callers";

export type Outcome = "success" | number;
type Exceptions = Partial<Record<CallerName, Outcome>>;

interface Details {
  /** Sent as JSON, unless it is a form. */
  body?: unknown;
  /** Callers who get something else than `access` alone would give them. */
  except?: Exceptions;
  /** Text that every success holds. */
  shows?: string;
  /** Text that only an admin's reply holds. */
  showsAdmins?: string;
  /** Text that only a builder's or an admin's reply holds. */
  showsBuilders?: string;
  /** Text that no reply holds. */
  hides?: string;
}

/** In any of its strings, `{name}` stands for one of the things in `things.ts`. */
export interface Row extends Details {
  kind: "route" | "action";
  /** A method and a path, or the name of an export. */
  target: string;
  access: Access;
  args?: unknown[];
}

/** The path is under `/api/v1`, unless it starts with `/api/` or is `/openapi.json`. */
export function route(request: string, access: Access, details: Details = {}): Row {
  const target = request.replace(/ \/(?!api\/|openapi)/, " /api/v1/");
  return { kind: "route", target, access, ...details };
}

export function action(name: string, access: Access, args: unknown[], details: Details = {}): Row {
  return { kind: "action", target: name, access, args, ...details };
}

export function members(outcome: Outcome): Exceptions {
  return { member: outcome, "member key": outcome, "acting key": outcome };
}

export function belowAdmin(outcome: Outcome): Exceptions {
  return { ...members(outcome), builder: outcome, "builder key": outcome };
}

/** For what belongs to another member of the project. */
export const OTHERS: Details = { except: belowAdmin(404) };
/** For the values of another member's run, and for its shape, which builders see. */
export const OTHERS_VALUES: Details = { except: { ...belowAdmin(403), ...members(404) } };
export const OTHERS_SHAPE: Details = { except: members(404) };
/** For what belongs to an external user. */
export const EXTERNAL: Details = { except: { ...belowAdmin(404), "acting key": "success" } };

/** Over REST, a cookie is good for reading, for an upload, for saving a draft, and for trying a connection's server. */
function takesCookie({ kind, target }: Row): boolean {
  const isProbe = /^POST .*\/(llm-configs\/(.*\/)?(test|models|download)|capabilities\/\w+)$/.test(
    target,
  );
  const isUpload = /^POST \/api\/v1\/projects\/[^/]+\/files$/.test(target);
  const isSave = /^PUT \/api\/v1\/workflows\/[^/]+$/.test(target);
  const isKnowledge = /^POST .*\/collections\/[^/]+\/(documents|search)$/.test(target);
  return (
    kind === "action" || isKnowledge || target.startsWith("GET ") || isUpload || isSave || isProbe
  );
}

export function expectedOf(row: Row, { name, role, headers }: Caller): Outcome {
  const { access, except } = row;
  if (access === "public") return "success";
  if (!headers.authorization && !(headers.cookie && takesCookie(row))) return 401;
  if (except?.[name]) return except[name];
  if (access === "any_key") return "success";
  if (access === "instance_admin") return name.startsWith("instance") ? "success" : 403;
  if (!role) return 404;
  return isAtLeast(role, access) ? "success" : 403;
}
