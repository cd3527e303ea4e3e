// A PDF has no lines or words, only pieces of text at places on the page.

/** Its place is measured along its own baseline, with `y` growing upwards. */
export interface Piece {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
  /** In tenths of a radian. */
  angle: number;
}

/** Text with no wide gap in it, such as a cell of a table. */
export type Phrase = Pick<Piece, "text" | "left" | "right">;

export interface Line {
  y: number;
  size: number;
  pieces: Piece[];
}

/** Gaps, as shares of the size of the font. */
const GAP = { word: 0.1, phrase: 0.8 };
export const RIGHT_TO_LEFT = /[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/g;
const LIST_MARK = /^(?:[^\p{L}\d]|\(?(?:[\d.]+|[a-z]|[ivx]+)[.)]|\[\d+\])$/iu;

/**
 * The lines in the order in which they were drawn, which keeps columns of prose apart. Where the
 * drawing goes back up for the next cell of a table, its text joins the lines beside it.
 */
export function linesOf(pieces: Piece[]): Line[] {
  const flows: Line[][] = [];
  for (const run of downwardRuns(pieces)) {
    const flow = flows.at(-1);
    if (!flow || !continues(run, flow)) {
      flows.push(run);
      continue;
    }
    for (const line of run) {
      const beside = flow.findLast((other) => isLevel(other, line));
      if (beside) beside.pieces.push(...line.pieces);
      else flow.splice(flow.findLastIndex(({ y }) => y > line.y) + 1, 0, line);
    }
  }
  return flows.flat();
}

function isLevel(one: Line, other: Pick<Line, "y" | "size">): boolean {
  return Math.abs(one.y - other.y) < 0.5 * Math.max(one.size, other.size);
}

function downwardRuns(pieces: Piece[]): Line[][] {
  const runs: Line[][] = [];
  for (const piece of pieces) {
    const line = runs.at(-1)?.at(-1);
    const isAligned = line !== undefined && line.pieces[0]?.angle === piece.angle;
    const fresh = { y: piece.y, size: piece.size, pieces: [piece] };
    if (isAligned && isLevel(line, piece)) line.pieces.push(piece);
    else if (isAligned && piece.y < line.y) runs.at(-1)?.push(fresh);
    else runs.push([fresh]);
  }
  return runs;
}

function continues(run: Line[], flow: Line[]): boolean {
  const [first, top, bottom] = [run[0], flow[0], flow.at(-1)] as [Line, Line, Line];
  if (first.pieces[0]?.angle !== top.pieces[0]?.angle) return false;
  if (first.y > top.y + 2 * top.size) return false;
  const beside = run.filter(({ y }) => y > bottom.y - bottom.size / 2);
  const earlier = flow.filter(({ y }) => y < first.y + first.size / 2);
  return !isProse(beside) && !(beside.length > 0 && isProse(earlier));
}

function isProse(lines: Line[]): boolean {
  const isWordy = (line: Line): boolean => {
    const [only, other] = phrasesOf(line);
    return !other && (only?.text.length ?? 0) > 25;
  };
  const wordy = lines.filter(isWordy).length;
  return wordy >= 3 && wordy * 2 > lines.length;
}

/** From left to right. */
export function phrasesOf(line: Line): Phrase[] {
  const groups: Piece[][] = [];
  let right = -Infinity;
  for (const piece of line.pieces.toSorted((a, b) => a.left - b.left)) {
    if (piece.left - right > GAP.phrase * piece.size) groups.push([]);
    groups.at(-1)?.push(piece);
    right = Math.max(right, piece.right);
  }
  const [mark, item, more] = groups;
  const isItem = mark && item && !more && LIST_MARK.test(textOf(mark));
  return (isItem ? [[...mark, ...item]] : groups).map((group) => ({
    text: textOf(group),
    left: group[0]?.left ?? 0,
    right: group.reduce((most, piece) => Math.max(most, piece.right), -Infinity),
  }));
}

export function isRightToLeft(text: string): boolean {
  return (text.match(RIGHT_TO_LEFT)?.length ?? 0) > (text.match(/[a-z]/gi)?.length ?? 0);
}

/** Each piece is in reading order already. Those of Arabic or Hebrew follow each other leftwards. */
function textOf(pieces: Piece[]): string {
  const runs: string[] = [];
  let [before, wasLeftwards]: [Piece | undefined, boolean] = [undefined, false];
  for (const piece of pieces) {
    const text = before ? withoutOverprint(piece, before) : piece.text;
    const space = before && piece.left - before.right > GAP.word * piece.size ? " " : "";
    const isLeftwards: boolean = /[\p{L}\d]/u.test(text) ? isRightToLeft(text) : wasLeftwards;
    if (!before || isLeftwards !== wasLeftwards) runs.push(space, text);
    else if (isLeftwards) runs.push(text + space + runs.pop());
    else runs.push(runs.pop() + space + (isRaised(piece, before) ? "^" : "") + text);
    if (!before || piece.right >= before.right) before = piece;
    wasLeftwards = isLeftwards;
  }
  if (isRightToLeft(runs.join(""))) runs.reverse();
  return runs.join("").replace(/ +/g, " ").trim();
}

/** Bold is often made by drawing each letter, word or line again, a hair further on. */
function withoutOverprint({ text, left, right, size }: Piece, before: Piece): string {
  const overlap = before.right - left;
  if (overlap < 0.15 * size) return text;
  const covered = (overlap / (right - left)) * text.length;
  const length = Array.from({ length: text.length }, (_, at) => at + 1)
    .filter((count) => Math.abs(count - covered) < Math.max(covered / 3, 0.9))
    .sort((a, b) => Math.abs(a - covered) - Math.abs(b - covered))
    .find((count) => before.text.endsWith(text.slice(0, count)));
  return text.slice(length ?? 0);
}

/** Unmarked, a footnote's number or an exponent would read as one more digit of the figure before it. */
function isRaised(piece: Piece, before: Piece): boolean {
  if (!/^[\d−-]/.test(piece.text) || !/\d$/.test(before.text)) return false;
  return piece.size < 0.9 * before.size && piece.y - before.y > 0.15 * before.size;
}
