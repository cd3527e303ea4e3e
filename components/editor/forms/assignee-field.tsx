import { Users } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { groupAssignee } from "@/lib/core/groups";
import { ReferenceField } from "../fields/form-fields";
import { Picker, type PickerGroup } from "../fields/picker";
import { useMembers } from "../project-queries";
import type { NodeFormProps } from "./node-form";

const ROLES = [
  { value: "admin", label: "Admins" },
  { value: "builder", label: "Builders", note: "and admins" },
  { value: "member", label: "Members", note: "everybody" },
];

export function AssigneeField(form: NodeFormProps): ReactNode {
  const { data: members = [] } = useMembers();
  const groups = (): PickerGroup[] => [
    { label: "Roles", options: ROLES },
    {
      label: "Groups",
      options: [...new Set(members.flatMap((member) => member.groups ?? []))]
        .sort()
        .map((group) => ({ value: groupAssignee(group), label: group })),
    },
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
    <ReferenceField
      singleLine
      form={form}
      name="assignee"
      label="Assignee"
      hint="A role, a member’s email, or a group as in group:Finance. Admins can answer any task."
      placeholder="The admins"
      action={
        <Picker
          trigger={trigger}
          label="Search roles and people"
          groups={groups}
          onPick={(assignee) => form.set("assignee", assignee)}
        />
      }
    />
  );
}
