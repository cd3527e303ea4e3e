// Searching and reading for a caller. Roles decide who manages documents, and groups who reads them.
import { z } from "zod";
import { notFound, RequestError } from "@/lib/core/errors";
import { groupsSchema, isOpenTo } from "@/lib/core/groups";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeActingAsUser, mayActAsUser } from "@/lib/platform/access/ownership";
import { userOf } from "@/lib/platform/access/run-user";
import { LONGEST_QUERY, MOST_HITS, MOST_PASSAGES_OF_A_DOCUMENT } from "../limits";
import { authorizeCollection, authorizeDocument } from "../store/access";
import type { Findings, PassageList } from "../views";
import { readPassageRange } from "./passages";
import { searchPassages } from "./search";

export const searchSchema = closedObject({
  query: plainText(LONGEST_QUERY).trim().min(1),
  limit: z.int().min(1).max(MOST_HITS).default(10),
  user_id: plainText(200).min(1).nullish(),
  user_groups: groupsSchema.nullish(),
});

export const rangeSchema = closedObject({
  from: z.coerce.number().int().min(0).max(MOST_PASSAGES_OF_A_DOCUMENT).default(0),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

export async function searchCollection(actor: Actor, id: string, body: unknown): Promise<Findings> {
  const { collection, role } = await authorizeCollection(actor, id, "member");
  const { projectId } = collection;
  const { query, limit, user_id, user_groups } = parseRequest(searchSchema, body);
  // An admin can open every document anyway, and so may try what a group would find.
  const isTrying = actor.kind === "user" && role === "admin";
  if ((user_id || user_groups) && !isTrying) authorizeActingAsUser(actor);
  const reader = user_groups ? { groups: user_groups } : await userOf(actor, projectId);
  if (role === "member" && !mayActAsUser(actor) && !isOpenTo(collection.groups, reader))
    throw notFound("collection");
  return searchPassages({ projectId, collectionIds: [id], reader, query, limit });
}

/** A document as it was read and cut. */
export async function listPassages(
  actor: Actor,
  id: string,
  query: Record<string, string>,
): Promise<PassageList> {
  const { document, role } = await authorizeDocument(actor, id, "member");
  const { collection } = document;
  const reader = role === "admin" ? role : await userOf(actor, collection.projectId);
  const isClosed =
    reader !== "admin" && [document, collection].some(({ groups }) => !isOpenTo(groups, reader));
  if (isClosed && role === "member") throw notFound("document");
  if (isClosed)
    throw new RequestError(403, "forbidden", "Only its groups and admins may read this document.");
  const { from, limit } = parseRequest(rangeSchema, query);
  return { data: await readPassageRange(id, from, limit, reader), total: document.passageCount };
}
