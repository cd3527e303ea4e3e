import type { SelectOption } from "@/components/ui/select";
import type { Role } from "@/lib/platform/access/actor";

interface RoleWording {
  label: string;
  noun: string;
  may: string;
  /** Ends the sentence "You are invited to …". */
  invited: string;
}

export const ROLES: Record<Role, RoleWording> = {
  member: {
    label: "Member",
    noun: "a member",
    may: "Chats with published workflows, runs them, and answers their own tasks.",
    invited: "chat with its workflows and run them",
  },
  builder: {
    label: "Builder",
    noun: "a builder",
    may: "Also edits, tests and publishes workflows, and debugs their own runs.",
    invited: "build, test and publish its workflows",
  },
  admin: {
    label: "Admin",
    noun: "an admin",
    may: "Also sees every run and all memory, and manages members, keys, credentials and models.",
    invited: "build its workflows and manage the project",
  },
};

export const ROLE_OPTIONS: SelectOption<Role>[] = (["member", "builder", "admin"] as const).map(
  (value) => ({ value, label: ROLES[value].label, description: ROLES[value].may }),
);
