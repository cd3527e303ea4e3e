import type { Passage } from "@/lib/core/citation-views";
import { database } from "@/lib/platform/db/client";
import type { Reader } from "./collection-states";

export interface PassagePlace {
  documentId: string;
  position: number;
  /** If given, a passage of any other edition of the document is not the one that is meant. */
  edition?: number;
}

/** The groups are checked again here, against the same rows that give the text. */
const PASSAGES = `
  SELECT wanted.place::int, p.document_id, d.path, d.url, p.position, p.page,
         p.headings[cardinality(p.headings)] AS heading, p.text, p.scanned
  FROM unnest($1::text[], $2::int[], $3::int[]) WITH ORDINALITY AS wanted(id, position, edition, place)
  JOIN passages p ON p.document_id = wanted.id AND p.position = wanted.position
                 AND p.edition = coalesce(wanted.edition, p.edition)
  JOIN knowledge_documents d ON d.id = p.document_id
  JOIN collections c ON c.id = d.collection_id
  WHERE $4::text[] IS NULL OR ((d.groups = '{}' OR d.groups && $4) AND (c.groups = '{}' OR c.groups && $4))`;

/** For each place its passage, or undefined if that is gone or closed to the reader. */
export async function readPassages(
  places: PassagePlace[],
  reader: Reader | "admin",
): Promise<(Passage | undefined)[]> {
  const { rows } = await database().pool.query<Passage & { place: number }>(PASSAGES, [
    places.map(({ documentId }) => documentId),
    places.map(({ position }) => position),
    places.map(({ edition }) => edition ?? null),
    reader === "admin" ? null : (reader?.groups ?? []),
  ]);
  const byPlace = new Map(rows.map(({ place, ...passage }) => [place, passage]));
  return places.map((_, at) => byPlace.get(at + 1));
}

export async function readPassageRange(
  documentId: string,
  from: number,
  length: number,
  reader: Reader | "admin",
): Promise<Passage[]> {
  const places = Array.from({ length }, (_, at) => ({ documentId, position: from + at }));
  return (await readPassages(places, reader)).flatMap((passage) => passage ?? []);
}
