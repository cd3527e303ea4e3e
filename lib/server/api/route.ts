// A route is declared once. The declaration gives its handler's types and its part of the OpenAPI document.
import type { z } from "zod";
import { pageSchemaOf } from "@/lib/core/view-schemas";
import type { Actor, Role } from "@/lib/platform/access/actor";
import { pageOf, pageQuerySchema, withoutPaging, type SortKey } from "./paging";

export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"] as const;

type Method = (typeof METHODS)[number] | "ALL";

/** Such as `GET /projects/{id}`. The path is under `/api/v1`, unless `atRoot`. */
type Target = `${Method} /${string}`;

export type Access = Role | "instance_admin" | "any_key" | "public";

/** An address that speaks another protocol refuses in that protocol's shape, a wrong key included. */
export interface Protocol {
  errors: z.ZodType;
  refuse(thrown: unknown, request: Request): Response;
}

/**
 * `access`, `query` and `body` are not enforced here. The function that a handler calls authorises and
 * then parses, so that a server action which calls it cannot differ, and a stranger learns of no field.
 */
interface Declaration<Needs extends Access> {
  /** Its `operationId`, such as `createKey`. */
  id: string;
  summary: string;
  description?: string;
  /** The least that a caller needs. */
  access: Needs;
  atRoot?: boolean;
  /** For a PATCH: a PUT does the same. */
  alsoPut?: boolean;
  query?: z.ZodObject;
  headers?: z.ZodObject;
  /** The schema that its JSON body is parsed with. */
  body?: z.ZodType;
  /** Other media types that it takes, such as `application/yaml`. */
  otherBodies?: Record<string, z.ZodType>;
  /** Of success. Unless given, 200, or 204 if it has no reply. */
  status?: number;
  /** Further statuses of success, which have no body. */
  otherStatuses?: number[];
  /** Describes a 200 whose body may be anything, beside its usual reply. */
  bareReply?: string;
  /** Other media types that it answers in, such as `text/event-stream`. */
  otherReplies?: string[];
  /** The data of its server-sent events, by their names. */
  events?: Record<string, z.ZodType>;
  protocol?: Protocol;
}

type ParameterOf<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Name | ParameterOf<Rest>
  : never;

/** What a handler is given. Each parameter of the path is there under its own name. */
export type RouteInput<Path = "", Needs = Role> = Record<ParameterOf<Path>, string> & {
  actor: Needs extends "public" ? undefined : Actor;
  query: Record<string, string>;
  /** The JSON, not yet checked. A route with `otherBodies` or a `protocol` reads `request` itself. */
  body: unknown;
  request: Request;
};

export interface Route extends Declaration<Access> {
  method: Method;
  /** In full, such as `/api/v1/projects/{id}/keys`. */
  path: string;
  status: number;
  reply?: z.ZodType;
  handle(input: RouteInput<"", Access>): Promise<unknown>;
}

/** The routes under one tag of the OpenAPI document. */
export type Area = [tag: string, description: string, routes: Route[]];

/** A handler gives what `reply` describes, or nothing if there is none, or a `Response` of its own. */
export function route<Path extends Target, Needs extends Access, Reply = void>(
  target: Path,
  declaration: Declaration<Needs> & {
    reply?: z.ZodType<Reply>;
    handle(input: RouteInput<Path, Needs>): Promise<NoInfer<Reply> | Response>;
  },
): Route {
  const [method, path] = target.split(" ") as [Method, string];
  const { atRoot, reply, otherReplies, status = reply || otherReplies ? 200 : 204 } = declaration;
  return { ...declaration, method, path: atRoot ? path : `/api/v1${path}`, status };
}

/** For a list that the handler reads whole. The route takes `cursor` and `limit`, and replies with a page. */
export function listRoute<Path extends Target, Needs extends Access, Item>(
  target: Path,
  list: Declaration<Needs> & {
    item: z.ZodType<Item>;
    order: (item: NoInfer<Item>, index: number, query: Record<string, string>) => SortKey;
    defaultLimit?: number;
    handle(input: RouteInput<Path, Needs>): Promise<NoInfer<Item>[]>;
  },
): Route {
  return route(target, {
    ...list,
    query: list.query?.extend(pageQuerySchema.shape) ?? pageQuerySchema,
    reply: pageSchemaOf(list.item),
    async handle(input) {
      const items = await list.handle({ ...input, query: withoutPaging(input.query) });
      const order = (item: Item, index: number): SortKey => list.order(item, index, input.query);
      return pageOf(items, input.query, order, list.defaultLimit);
    },
  });
}

/** The route, and the PUT that does the same if it has one. */
export function withPut(route: Route): Route[] {
  return route.alsoPut ? [route, { ...route, method: "PUT", id: `${route.id}WithPut` }] : [route];
}
