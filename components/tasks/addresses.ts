export type Shelf = "open" | "closed";

export function inboxAddress(projectId: string, shelf: Shelf = "open"): string {
  return `/projects/${projectId}/tasks${shelf === "closed" ? "?show=done" : ""}`;
}

export function taskAddress(projectId: string, taskId: string): string {
  return `/projects/${projectId}/tasks/${taskId}`;
}
