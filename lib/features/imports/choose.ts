import { StepError } from "@/lib/core/errors";
import { nearest } from "@/lib/core/parse";
import { MAX_FILES } from "@/lib/features/transfer/shapes";
import { Unsupported, type Listing, type Operation } from "./operation";

type Named = Pick<Operation, "key" | "id">;

/** Those that `wanted` names by key or by id. Without a list, all. */
export function choose<Item extends Named>(
  all: Item[],
  wanted: string[] | null | undefined,
): Item[] {
  const namesOf = ({ key, id }: Named): string[] => (id === null ? [key] : [key, id]);
  const known = new Set(all.flatMap(namesOf));
  const names = wanted?.map((name) =>
    known.has(name) ? name : name.replace(/^\w+ /, (method) => method.toUpperCase()),
  );
  const unknown = names?.find((name) => !known.has(name));
  if (unknown !== undefined) {
    const guess = nearest(unknown, [...known]);
    throw new StepError(
      "unknown_operation",
      `There is no operation "${unknown}".${guess ? ` Did you mean "${guess}"?` : ""}`,
    );
  }
  const picked = new Set(names ?? known);
  const chosen = all.filter((item) => namesOf(item).some((name) => picked.has(name)));
  if (chosen.length <= MAX_FILES) return chosen;
  const message = `There are ${chosen.length} operations, and one import takes ${MAX_FILES}. Name those that you want in "operations".`;
  throw new StepError("limit_exceeded", message);
}

/** Adds the operation to the listing, or else the reason why it cannot be made. */
export function addOperation(listing: Listing, { key, id }: Named, make: () => Operation): void {
  try {
    listing.operations.push(make());
  } catch (error) {
    if (!(error instanceof Unsupported || error instanceof RangeError)) throw error;
    const reason = error.name === "RangeError" ? "It is nested too deeply." : error.message;
    listing.skipped.push({ operation: key, operation_id: id, reason });
  }
}
