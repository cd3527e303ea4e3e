// How well and how fast collections are searched, through the API. docs/figures.md has the method.
import { parseArgs } from "node:util";
import { openLocalPostgres } from "@/lib/platform/db/local/local-postgres";
import { createLog } from "@/lib/platform/settings/create-log";
import { setLog } from "@/lib/platform/settings/log";
import { cleanUp, temporaryFolder } from "@/test/process";
import { measureQuality } from "./knowledge/quality";
import { measureScale } from "./knowledge/scale";
import { MACHINE } from "./machine";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: "string" },
    postgres: { type: "string" },
    only: { type: "string" },
    files: { type: "string", default: "5000" },
  },
});
const [folder] = positionals;
if (!folder) {
  console.error(`npm run bench -- knowledge <folder with scifact, xquad-en and xquad-zh .json.gz>
  --model <folder or name>  a local embedding model, such as Xenova/all-MiniLM-L6-v2
  --postgres <url>          an empty database whose server has pgvector
  --only quality|scale
  --files <number>          of 20 passages each, for the timings (default: 5000)`);
  process.exit(1);
}

setLog(createLog("warn"));
console.log(`Node ${process.version}, ${MACHINE}`);
try {
  if (values.only !== "scale") await measureQuality(folder, values.model);
  if (values.only !== "quality") {
    const local = values.postgres ? null : await openLocalPostgres(temporaryFolder());
    await measureScale(folder, values.postgres ?? local?.url ?? "", Number(values.files)).finally(
      () => local?.close(),
    );
  }
} finally {
  await cleanUp();
}
