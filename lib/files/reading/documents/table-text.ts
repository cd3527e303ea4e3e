export interface SpanningCell {
  text: string;
  columns: number;
  rows: number;
}

/** Puts each cell in its own column. One that spans rows stands in each of them. */
export function gridOf(rows: SpanningCell[][]): string[][] {
  const grid = rows.map((): string[] => []);
  for (const [top, cells] of rows.entries()) {
    let left = 0;
    for (const cell of cells) {
      while (grid[top]?.[left] !== undefined) left++;
      for (const line of grid.slice(top, top + cell.rows)) {
        for (let at = 0; at < cell.columns; at++) line[left + at] = at === 0 ? cell.text : "";
      }
    }
  }
  return grid;
}

/** One line, as in Markdown. */
export function rowText(cells: (string | undefined)[]): string {
  const written = Array.from(cells, (text = "") =>
    ` ${text.replace(/\s+/g, " ").trim().replace(/\\?\|/g, "\\|")}`.trimEnd(),
  );
  return `|${written.join(" |")} |`;
}
