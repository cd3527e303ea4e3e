/** What errors and screens call an item: by its index, as `results` and `errors` count it. */
export function itemName(index: number): string {
  return `Item ${index}`;
}
