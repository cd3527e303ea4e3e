import { StartError } from "@/lib/core/errors";
import { problemLine } from "@/lib/features/transfer/file-problem";
import { validateFiles } from "@/lib/features/transfer/validate";
import { counted } from "@/lib/features/transfer/wording";
import { readSettings } from "@/lib/platform/settings/read-settings";
import { printable } from "../printable";
import { readPaths } from "../read-paths";

export interface ValidateOptions {
  partial?: boolean;
  json?: boolean;
}

const HAS_PROBLEMS = 1;
const NOT_CHECKED = 2;

export async function validatePaths(paths: string[], options: ValidateOptions): Promise<void> {
  try {
    if (!(await check(paths, options))) process.exitCode = HAS_PROBLEMS;
  } catch (error) {
    if (!(error instanceof StartError)) throw error;
    console.error(printable(error.message));
    process.exitCode = NOT_CHECKED;
  }
}

async function check(paths: string[], { partial, json }: ValidateOptions): Promise<boolean> {
  const { limits } = readSettings();
  const { files, faults } = await readPaths(paths, limits);
  const isOneFile = paths.length === 1 && paths[0] === files[0]?.name;
  const whole = !partial && !isOneFile && faults.length === 0;
  const problems = [...faults, ...validateFiles(files, limits, { whole })];
  const count = files.length + faults.length;
  const valid = problems.length === 0;
  if (json) console.log(JSON.stringify({ valid, files: count, problems }, null, 2));
  else {
    for (const problem of problems) console.log(printable(problemLine(problem)));
    const found = valid ? "no problems" : counted(problems.length, "problem");
    console.error(`Checked ${counted(count, "file")}: ${found}.`);
  }
  return valid;
}
