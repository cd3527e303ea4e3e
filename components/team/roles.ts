import type { SelectOption } from "@/components/ui/select";
import type { Role } from "@/lib/access/actor";

export const ROLES: Record<Role, { label: string; noun: string; may: string }> = {
  member: {
    label: "Member",
    noun: "a member",
    may: "Chats with published workflows, runs them, and answers their own tasks.",
  },
  builder: {
    label: "Builder",
    noun: "a builder",
    may: "Also edits, tests and publishes workflows, and debugs their own runs.",
  },
  admin: {
    label: "Admin",
    noun: "an admin",
    may: "Also sees every run and all memory, and manages members, keys, credentials and models.",
  },
};

export const ROLE_OPTIONS: SelectOption<Role>[] = (["member", "builder", "admin"] as const).map(
  (value) => ({ value, label: ROLES[value].label, description: ROLES[value].may }),
);
