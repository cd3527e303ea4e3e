// Mixed runs over three processes, while they, their database and their model fail.
import { writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import path from "node:path";
import { InvalidArgumentError, program } from "commander";
import { createLog } from "@/lib/platform/settings/create-log";
import { setLog } from "@/lib/platform/settings/log";
import { stopPostgresIn } from "@/test/leftovers";
import { cleanUp, temporaryFolder } from "@/test/process";
import { runChaos, type ChaosOptions } from "./run-chaos";
import { summary } from "./summary";
import { judge } from "./verdict";

function atLeast(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
  };
}

const options = program
  .name("npm run chaos --")
  .option("--seed <number>", "decides the delays, mishaps, answers and victims", atLeast(0), 1)
  .option("--runs <number>", "runs to start", atLeast(9), 1000)
  .option("--kills <number>", "times to kill -9 a process", atLeast(1), 60)
  .option("--freezes <number>", "times to freeze one for 32 s", atLeast(0), 2)
  .option("--restarts <number>", "times to restart PostgreSQL", atLeast(0), 2)
  .option("--silences <number>", "times to silence the open database connections", atLeast(0), 2)
  .option("--full-disks <number>", "times to refuse all writes for 22 s", atLeast(0), 1)
  .option("--neighbours <number>", "times to fetch 60 replies of 9 MB at once", atLeast(0), 1)
  .parse()
  .opts<Omit<ChaosOptions, "dataDir">>();

setLog(createLog("error"));
const dataDir = temporaryFolder();
process.once("exit", () => stopPostgresIn(dataDir));
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

const startedAt = Date.now();
const { evidence, logs } = await runChaos({ ...options, dataDir, onProgress: console.error });
const verdict = judge(evidence);
console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
console.log(`Seed ${options.seed}, ${Math.round((Date.now() - startedAt) / 1000)} s\n`);
console.log(summary(evidence, verdict));

if (Object.values(verdict.violations).flat().length === 0) {
  await cleanUp();
} else {
  const file = path.join(dataDir, "evidence.json");
  writeFileSync(file, JSON.stringify({ ...evidence, logs }, null, 1));
  console.log(`\nThe evidence and the processes' logs are in ${file}, beside the database.`);
  process.exitCode = 1;
}
