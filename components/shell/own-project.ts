import { workflowListAddress } from "@/components/addresses";
import type { Role } from "@/lib/platform/access/actor";
import type { ProjectView } from "@/lib/projects/views";

/** A project, with the role that the user holds in it. */
export interface OwnProject extends ProjectView {
  role: Role;
}

/** A member comes to a project to ask, and the others to build. */
export function homeAddress({ id, role }: Pick<OwnProject, "id" | "role">): string {
  return role === "member" ? `/projects/${id}/chat` : workflowListAddress(id);
}
