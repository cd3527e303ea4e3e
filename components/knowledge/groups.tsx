import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Field, type FieldProps } from "@/components/ui/field";
import { NamesInput } from "@/components/ui/names-input";

export function GroupsBadge({ groups }: { groups: string[] }): ReactNode {
  if (groups.length === 0) return null;
  return (
    <Badge className="max-w-48" title={`Only for ${groups.join(", ")}`}>
      <Lock aria-label="Only for" className="shrink-0" />
      <span className="truncate">{groups.join(", ")}</span>
    </Badge>
  );
}

interface GroupsFieldProps extends Omit<FieldProps, "children"> {
  groups: string[];
  onChange: (groups: string[]) => void;
}

export function GroupsField({ groups, onChange, ...field }: GroupsFieldProps): ReactNode {
  return (
    <Field {...field}>
      <NamesInput value={groups} onChange={onChange} />
    </Field>
  );
}
