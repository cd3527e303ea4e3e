import { VectorIndex } from "@/lib/ai/search/vector-index";
import { WordIndex, type Allowed } from "@/lib/ai/search/word-index";
import { isOpenTo } from "@/lib/core/groups";
import { database } from "@/lib/platform/db/client";
import { givingWay } from "@/lib/platform/give-way";
import type { CollectionState, Reader } from "./collection-states";

export interface IndexedDocument {
  id: string;
  edition: number;
  groups: string[];
  /** Its passages have the positions from `start` on. */
  start: number;
  count: number;
}

interface Shelf {
  revision: number;
  passages: number;
  documents: Map<string, IndexedDocument>;
}

type Changed = Omit<IndexedDocument, "start"> & { revision: number };
type StoredPassage = { id: string; position: number; terms: Buffer | null; vector: Buffer | null };

const DOCUMENTS_AT_ONCE = 1000;
const PASSAGES_AT_ONCE = 2000;

const CHANGED = `SELECT id, edition, groups, passage_count AS count, revision FROM knowledge_documents
  WHERE collection_id = $1 AND revision >= $2 AND (revision, id) > ($2, $3)
  ORDER BY revision, id LIMIT ${DOCUMENTS_AT_ONCE}`;

const PASSAGES = `SELECT id, position, CASE WHEN is_new THEN terms END AS terms,
         CASE WHEN vector_model = $4 THEN vector END AS vector
  FROM unnest($1::text[], $2::int[], $3::bool[]) AS wanted(id, edition, is_new)
  JOIN passages p ON p.document_id = id AND p.edition = wanted.edition ORDER BY id, position`;

/**
 * One project's passages in memory, so that scores compare across its collections. It is loaded from
 * stored terms and vectors, and then follows each collection's revisions.
 */
export class ProjectIndex {
  readonly words = new WordIndex();
  vectors: VectorIndex | null = null;
  /** By position. */
  readonly owners: IndexedDocument[] = [];
  private readonly shelves = new Map<string, Shelf>();
  private updating: Promise<unknown> = Promise.resolve();

  /** `model` is the identity of the vectors to hold. */
  constructor(readonly model: string | null) {}

  /** Positions are never reused, so those of deleted passages pile up until it is built anew. */
  get isWasteful(): boolean {
    const live = [...this.shelves.values()].reduce((sum, { passages }) => sum + passages, 0);
    return this.words.size > 1.5 * live + 10_000;
  }

  /** Brings the wanted collections up to date, and forgets any that is not among `all`. */
  update(wanted: CollectionState[], all: CollectionState[]): Promise<void> {
    const updated = this.updating.then(async () => {
      for (const id of this.shelves.keys())
        if (!all.some((collection) => collection.id === id)) this.shelves.delete(id);
      for (const collection of wanted) await this.follow(collection);
    });
    this.updating = updated.catch(() => undefined);
    return updated;
  }

  allowed(collections: CollectionState[], reader: Reader): Allowed {
    const mask = new Uint8Array(this.words.size);
    for (const { id } of collections) {
      for (const { groups, start, count } of this.shelves.get(id)?.documents.values() ?? []) {
        if (!isOpenTo(groups, reader)) continue;
        for (let position = start; position < start + count; position++) mask[position] = 1;
      }
    }
    return mask;
  }

  private async follow({ id, revision, passages }: CollectionState): Promise<void> {
    const shelf = this.shelves.get(id) ?? { revision: 0, passages: 0, documents: new Map() };
    this.shelves.set(id, shelf);
    if (shelf.revision >= revision) return;
    const { pool } = database();
    for (let after = [shelf.revision + 1, ""]; ;) {
      const { rows } = await pool.query<Changed>(CHANGED, [id, ...after]);
      for (const batch of batchesOf(rows)) await this.load(shelf, batch);
      const last = rows[DOCUMENTS_AT_ONCE - 1];
      if (!last) break;
      after = [last.revision, last.id];
    }
    // A deleted document leaves no row to tell of it, but the count shows that there was one.
    if (shelf.passages !== passages) {
      const text = "SELECT id FROM knowledge_documents WHERE collection_id = $1";
      const present = new Set(
        (await pool.query<{ id: string }>(text, [id])).rows.map((it) => it.id),
      );
      for (const key of shelf.documents.keys()) if (!present.has(key)) forget(shelf, key);
    }
    shelf.revision = revision;
  }

  private async load(shelf: Shelf, batch: Changed[]): Promise<void> {
    const isNew = ({ id, edition }: Changed): boolean =>
      shelf.documents.get(id)?.edition !== edition;
    const { rows } = await database().pool.query<StoredPassage>(PASSAGES, [
      batch.map(({ id }) => id),
      batch.map(({ edition }) => edition),
      batch.map(isNew),
      this.model,
    ]);
    const loaded = new Map<string, IndexedDocument>();
    for (const changed of batch) {
      const { id, edition, groups } = changed;
      const known = isNew(changed) ? { start: 0, count: 0 } : shelf.documents.get(id);
      loaded.set(id, Object.assign(known ?? { start: 0, count: 0 }, { id, edition, groups }));
    }
    for await (const { id, position, terms, vector } of givingWay(rows)) {
      const document = loaded.get(id) as IndexedDocument;
      if (terms) {
        document.start = this.words.add(terms) - position;
        document.count += 1;
        this.owners.push(document);
      }
      if (!vector) continue;
      this.vectors ??= new VectorIndex(vector.length);
      if (vector.length === this.vectors.dimensions)
        this.vectors.set(document.start + position, vector);
    }
    // With no pause between the two, a search sees the old passages or the new.
    for (const [id, document] of loaded) {
      forget(shelf, id);
      shelf.documents.set(id, document);
      shelf.passages += document.count;
    }
  }
}

function forget(shelf: Shelf, id: string): void {
  shelf.passages -= shelf.documents.get(id)?.count ?? 0;
  shelf.documents.delete(id);
}

function* batchesOf(documents: Changed[]): Generator<Changed[]> {
  let [start, passages] = [0, 0];
  for (const [at, { count }] of documents.entries()) {
    passages += count;
    if (passages < PASSAGES_AT_ONCE && at < documents.length - 1) continue;
    yield documents.slice(start, at + 1);
    [start, passages] = [at + 1, 0];
  }
}
