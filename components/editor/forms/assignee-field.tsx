import { Users } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { textOf } from "@/lib/core/json";
import { PathField } from "../fields/path-field";
import { Picker, type PickerGroup } from "../fields/picker";
import { ReferenceInput } from "../fields/reference-input";
import { useMembers } from "../project-queries";
import type { NodeFormProps } from "./node-form";

const ROLES = [
  { value: "admin", label: "Admins" },
  { value: "builder", label: "Builders", note: "and admins" },
  { value: "member", label: "Members", note: "everybody" },
];

export function AssigneeField({ config, set }: NodeFormProps): ReactNode {
  const { data: members = [] } = useMembers();
  const groups = (): PickerGroup[] => [
    { label: "Roles", options: ROLES },
    {
      label: "People",
      options: members.map(({ email, name }) => ({ value: email, label: name, note: email })),
    },
  ];
  const trigger = (
    <Button variant="ghost" size="sm" className="-my-1 px-1.5">
      <Users />
      Choose
    </Button>
  );
  return (
    <PathField
      path="config.assignee"
      label="Assignee"
      hint="A role or a member’s email. Admins can answer any task."
      action={
        <Picker
          trigger={trigger}
          label="Search roles and people"
          groups={groups}
          onPick={(assignee) => set("assignee", assignee)}
        />
      }
    >
      <ReferenceInput
        singleLine
        placeholder="The admins"
        value={textOf(config.assignee)}
        onChange={(assignee) => set("assignee", assignee || undefined)}
      />
    </PathField>
  );
}
