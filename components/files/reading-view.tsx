import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { countOf } from "@/components/ui/format-number";
import { own } from "@/lib/core/json";
import type { Dataset, Reading } from "@/lib/files/reading/reading";
import { RowsTable } from "./rows-table";

const SEPARATORS = { ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Space" };

/** What was understood of a file, so that a misreading can be seen before it is relied on. */
export function ReadingView({ reading }: { reading: Reading }): ReactNode {
  return (
    <div className="flex min-w-0 flex-col gap-3">
      {reading.kind === "unreadable" && <Callout tone="danger">{reading.error.message}</Callout>}
      {reading.warnings.length > 0 && (
        <Callout tone="warning">
          {reading.warnings.map(({ message }, index) => (
            <p key={index}>{message}</p>
          ))}
        </Callout>
      )}
      {reading.kind === "image" && <Facts facts={{ "Read as": "Image" }} />}
      {reading.kind === "document" && (
        <Facts
          facts={{ "Read as": "Text", Pages: reading.pages, Characters: reading.characters }}
        />
      )}
      {reading.kind === "table" &&
        reading.datasets.map((dataset, index) => <DatasetView key={index} dataset={dataset} />)}
    </div>
  );
}

function DatasetView({ dataset }: { dataset: Dataset }): ReactNode {
  const { sheet, separator, columns, rows, notes, preview } = dataset;
  return (
    <div className="flex min-w-0 flex-col gap-2 not-first:border-t not-first:pt-3">
      <Facts
        facts={{
          Sheet: sheet,
          Rows: rows,
          Columns: columns.length,
          "Header row": dataset.header_row ?? "None",
          Separator: separator && (own(SEPARATORS, separator) ?? separator),
          Encoding: dataset.encoding?.toUpperCase() ?? null,
        }}
      />
      <RowsTable columns={columns} rows={preview} label={`First rows of ${sheet ?? "the file"}`} />
      {rows > preview.length && (
        <p className="text-xs text-ink-faint">and {countOf(rows - preview.length, "more row")}</p>
      )}
      {notes.length > 0 && (
        <div className="text-xs">
          <p className="text-ink-faint">Titles and notes, not counted as rows</p>
          <ul className="mt-1 border-l-2 pl-2 wrap-anywhere text-ink-muted">
            {notes.map((note, index) => (
              <li key={index}>{note}</li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}

function Facts({ facts }: { facts: Record<string, string | number | null> }): ReactNode {
  return (
    <dl className="flex flex-wrap gap-x-5 gap-y-1.5 text-xs">
      {Object.entries(facts).map(
        ([name, value]) =>
          value !== null && (
            <div key={name} className="min-w-0">
              <dt className="text-ink-faint">{name}</dt>
              <dd className="font-medium wrap-anywhere">{value.toLocaleString("en")}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
