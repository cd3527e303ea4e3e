import { readdirSync, readFileSync } from "node:fs";

/** Empty if the process has ended. */
function readProcess(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

function fieldOf(pid: number, file: string, name: string): number {
  return Number(new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(readProcess(pid, file))?.[1] ?? 0);
}

/** The proportional set size of these processes and all below them. Linux only. */
export function memoryOf(roots: number[]): { mebibytes: number; processes: number } {
  const everyProcess = readdirSync("/proc").map(Number).filter(Number.isInteger);
  const parents = everyProcess.map((pid) => ({ pid, parent: fieldOf(pid, "status", "PPid") }));
  const tree = new Set(roots);
  // Iterating a set also visits what is added meanwhile.
  for (const member of tree) {
    for (const { pid, parent } of parents) if (parent === member) tree.add(pid);
  }
  const unread = roots.find((pid) => fieldOf(pid, "smaps_rollup", "Pss") === 0);
  if (unread) throw new Error(`The memory of process ${unread} cannot be read.`);
  const kibibytes = [...tree].reduce((sum, pid) => sum + fieldOf(pid, "smaps_rollup", "Pss"), 0);
  return { mebibytes: kibibytes / 1024, processes: tree.size };
}
