/** Equal shares of the room, with what a short text does not need going to the longer ones. */
export function fairShares(lengths: number[], room: number): number[] {
  const shares = [...lengths];
  const shortestFirst = [...lengths.entries()].sort(([, first], [, second]) => first - second);
  let left = room;
  for (const [place, [index, length]] of shortestFirst.entries()) {
    const share = Math.min(length, Math.floor(left / (lengths.length - place)));
    shares[index] = share;
    left -= share;
  }
  return shares;
}
