/** A part of a list. `next_cursor` asks for the next, and is null on the last. */
export interface Page<Item> {
  data: Item[];
  next_cursor: string | null;
}
