// A job: see lib/platform/offload.
import { readFile } from "node:fs/promises";
import type { DuckDBConnection } from "@duckdb/node-api";
import type { Warning } from "@/lib/core/errors";
import type { Limits } from "@/lib/core/limits";
import type { Dataset } from "../reading";
import { emptyFile } from "../refusals";
import { quoted, type Row } from "./cell";
import { delimitedRows, findDialect, quoteWarnings } from "./delimited";
import { withDuckDb } from "./duckdb";
import { withoutFence } from "./fence";
import { parquetIn, sourceIn, type Tables } from "./folder";
import { storeRows } from "./parquet";
import { storePlainCsv } from "./plain-csv";
import { findRegions } from "./regions";
import { understand, type Region } from "./understand";
import { workbookParts } from "./workbook-parts";
import { regionsOf } from "./xlsx/ranges";

interface Load {
  folder: string;
  isWorkbook: boolean;
  limits: Limits;
}

/** The cells of a CSV or of one sheet. */
interface Grid {
  origin: Pick<Dataset, "sheet" | "separator" | "encoding">;
  regions: Region[];
  warnings: Warning[];
}

/** Turns the source in the folder into one Parquet file a dataset. */
export function loadTables({ folder, isWorkbook, limits }: Load): Promise<Tables> {
  const source = sourceIn(folder);
  return withDuckDb(async (connection) => {
    if (isWorkbook) return storeGrids(connection, folder, sheetGrids(source, limits));
    const plain = await storePlainCsv(connection, source, parquetIn(folder, 0));
    return plain ?? storeGrids(connection, folder, [await delimitedGrid(source)]);
  });
}

async function delimitedGrid(source: string): Promise<Grid> {
  const { decodeFile } = await import("../decode-file");
  const { encoding, warnings, ...decoded } = decodeFile(await readFile(source));
  const text = withoutFence(decoded.text);
  const dialect = findDialect(text);
  const unclosed = new Set<number>();
  const regions = findRegions((): Iterable<Row> => delimitedRows(text, dialect, unclosed));
  return {
    origin: { sheet: null, separator: dialect.separator, encoding },
    regions: regions.map((rows) => ({ rows })),
    warnings: [...warnings, ...quoteWarnings([...unclosed])],
  };
}

async function* sheetGrids(source: string, limits: Limits): AsyncGenerator<Grid> {
  const parts = await workbookParts(await readFile(source), limits);
  const { workbookSheets } = await import("./xlsx/workbook");
  for await (const { name, rows, tables, warnings } of workbookSheets(parts)) {
    const origin = { sheet: name, separator: null, encoding: null };
    yield { origin, regions: regionsOf(rows, tables), warnings };
  }
}

/** The first table of each sheet comes before all further ones, so a sheet's place does not depend on those. */
async function storeGrids(
  connection: DuckDBConnection,
  folder: string,
  grids: AsyncIterable<Grid> | Grid[],
): Promise<Tables> {
  const { datasets, warnings }: Tables = { datasets: [], warnings: [] };
  const warn = ({ sheet }: Grid["origin"], found: Warning[]): void => {
    const place = sheet === null ? "" : `Sheet ${quoted(sheet)}: `;
    for (const { code, message } of found) warnings.push({ code, message: place + message });
  };
  const store = async (origin: Grid["origin"], region: Region | undefined): Promise<void> => {
    const table = region && understand(region, origin.separator);
    if (!table) return;
    const parquet = parquetIn(folder, datasets.length);
    datasets.push({ ...origin, ...(await storeRows(connection, table, region.rows(), parquet)) });
    warn(origin, table.warnings);
  };
  const further: [Grid["origin"], Region][] = [];
  for await (const { origin, regions, warnings: found } of grids) {
    warn(origin, found);
    await store(origin, regions[0]);
    for (const region of regions.slice(1)) further.push([origin, region]);
  }
  for (const [origin, region] of further) await store(origin, region);
  if (datasets.length === 0) throw emptyFile();
  return { datasets, warnings };
}
