import type { ReactNode } from "react";
import { JsonView } from "@/components/ui/json-view";
import { Cell, HeaderCell, Row, Table } from "@/components/ui/table";
import { abridged, asText, listOf, objectOf, own, type JsonObject } from "@/lib/core/json";
import type { OpenStep } from "../trace/trace";
import { InputOutput } from "./input-output";
import { LongText } from "./long-text";
import { Absent, Section } from "./pane";

const ROWS_SHOWN = 50;
const CELL_LENGTH = 80;

export function SqlResult({ node }: { node: OpenStep }): ReactNode {
  const { input, output, error } = node.step;
  const { query, parameters } = objectOf(input);
  if (typeof query !== "string") return <InputOutput node={node} />;
  const values = listOf(parameters).map((value, index) => [`$${index + 1}`, value]);
  const { rows, row_count } = objectOf(output);
  return (
    <>
      <Section title="Query">
        <div className="rounded-md border px-3 py-2 font-mono text-xs/5">
          <LongText text={query} />
        </div>
        {values.length > 0 && <JsonView value={Object.fromEntries(values)} />}
      </Section>
      {!error && Array.isArray(rows) && (
        <Section title="Rows">
          {rows.length > 0 ? (
            <RowTable rows={rows.slice(0, ROWS_SHOWN).map(objectOf)} />
          ) : (
            <Absent>{row_count ? `None. It changed ${asText(row_count)}.` : "None."}</Absent>
          )}
          {rows.length > ROWS_SHOWN && (
            <Absent>
              The first {ROWS_SHOWN} of {rows.length}. Input / Output has them all.
            </Absent>
          )}
        </Section>
      )}
    </>
  );
}

function RowTable({ rows }: { rows: JsonObject[] }): ReactNode {
  const names = Object.keys(rows[0] ?? {});
  return (
    <div role="group" aria-label="Rows" tabIndex={0} className="overflow-x-auto rounded-md border">
      <Table className="text-xs whitespace-nowrap">
        <thead>
          <tr>
            {names.map((name) => (
              <HeaderCell key={name}>{name}</HeaderCell>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <Row key={index}>
              {names.map((name) => {
                const value = own(row, name) ?? null;
                return (
                  <Cell key={name} className={value === null ? "text-ink-faint italic" : undefined}>
                    {value === null ? "null" : abridged(asText(value), CELL_LENGTH)}
                  </Cell>
                );
              })}
            </Row>
          ))}
        </tbody>
      </Table>
    </div>
  );
}
