export const GAPS_KEY = "gaps";

export function gapsPath(projectId: string): string {
  return `/projects/${projectId}/gaps`;
}
