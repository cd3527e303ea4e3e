// How often the right workflow is offered, and what 1,000 workflows cost a run. docs/figures.md has the method.
import { parseArgs } from "node:util";
import { cleanUp, startServer } from "@/test/process";
import { measureCost } from "./discovery/cost";
import { measureRecall } from "./discovery/recall";
import { MACHINE } from "./machine";
import { apiOf } from "./workloads";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { model: { type: "string" }, seconds: { type: "string", default: "10" } },
});
const [folder] = positionals;
const seconds = Number(values.seconds);
if (!folder || !(seconds >= 0)) {
  console.error(
    "Usage: npm run bench -- discovery <folder that holds retrieval/ and bfcl/> [--model <name or folder>] [--seconds 10]",
  );
  process.exit(2);
}

try {
  const { NODE_EXTRA_CA_CERTS, HF_ENDPOINT, HTTPS_PROXY } = process.env;
  const server = await startServer({ NODE_EXTRA_CA_CERTS, HF_ENDPOINT, HTTPS_PROXY });
  const post = apiOf(server.url, server.adminKey);
  console.log(`${MACHINE}\n`);
  await measureRecall(post, folder, values.model);
  if (seconds > 0) await measureCost(post, server.dataDir, seconds);
} finally {
  await cleanUp();
}
