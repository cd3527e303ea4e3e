import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/** Whether a process has this id. One that has ended keeps it until its parent notices. */
export function processExists(pid: number): boolean {
  if (!Number.isInteger(pid) || pid <= 0) return false;
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** The command line of a process, or "" if it has ended. Tells it from a later one with its id. */
export function commandLineOf(pid: number): string {
  if (existsSync("/proc/self/cmdline")) {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ").trim();
    } catch {
      return "";
    }
  }
  const { stdout } = spawnSync("ps", ["-ww", "-o", "args=", "-p", `${pid}`], { encoding: "utf8" });
  return (stdout ?? "").replace("<defunct>", "").trim();
}
