// Files in words, for the pages and the command line. Browser-safe.
import type { Warning } from "@/lib/core/errors";
import type { Reading } from "../reading/reading";

const UNITS = ["KB", "MB", "GB"];

export function formatSize(bytes: number): string {
  if (bytes < 1024) return counted(bytes, "byte");
  const power = Math.min(Math.floor(Math.log2(bytes) / 10), UNITS.length);
  const amount = bytes / 1024 ** power;
  return `${Number(amount.toFixed(amount < 10 ? 1 : 0))} ${UNITS[power - 1]}`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function summaryOf(reading: Reading): string {
  switch (reading.kind) {
    case "image":
      return "Image";
    case "unreadable":
      return "Not readable";
    case "document":
      return reading.pages === null
        ? counted(reading.characters, "character")
        : counted(reading.pages, "page");
    case "table": {
      const { datasets } = reading;
      const rows = counted(
        datasets.reduce((sum, dataset) => sum + dataset.rows, 0),
        "row",
      );
      return datasets.length === 1 && datasets[0]
        ? `${rows}, ${counted(datasets[0].columns.length, "column")}`
        : `${counted(datasets.length, "table")}, ${rows}`;
    }
  }
}

/** Its error first, if it has one. */
export function troublesOf(reading: Reading): Warning[] {
  return reading.kind === "unreadable" ? [reading.error, ...reading.warnings] : reading.warnings;
}
