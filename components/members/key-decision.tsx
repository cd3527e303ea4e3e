import { type ReactNode, useState } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { Confirm } from "@/components/ui/confirm";
import { Field } from "@/components/ui/field";
import type { Problem } from "@/lib/core/errors";
import type { KeyDecision } from "@/lib/projects/members";

export interface UndecidedKeys {
  memberName: string;
  /** The problems of `keys_undecided`, whose paths are the ids of the keys. */
  keys: Problem[];
  onDecide: (decision: KeyDecision) => Promise<void>;
}

export function KeyDecisionDialog(props: UndecidedKeys & { onClose: () => void }): ReactNode {
  const { memberName, keys, onDecide, onClose } = props;
  const [kept, setKept] = useState<Problem[]>([]);
  const revoked = keys.filter((key) => !kept.includes(key));
  const idsOf = (some: Problem[]): string => some.map(({ path }) => path).join(",");
  return (
    <Confirm
      open
      onOpenChange={onClose}
      size="md"
      title={`Keep any keys that ${memberName} made?`}
      description="They may still hold a copy of each. A key that you do not keep is revoked, and whatever uses it stops working."
      confirmLabel={`Revoke ${revoked.length} and keep ${kept.length}`}
      onConfirm={() => onDecide({ keep_keys: idsOf(kept), revoke_keys: idsOf(revoked) })}
    >
      <div className="flex flex-col gap-2">
        {keys.map((key) => (
          <Field key={key.path} inline label={`Keep ${key.message}`}>
            <Checkbox
              checked={kept.includes(key)}
              onCheckedChange={(keep) =>
                setKept(keep ? [...kept, key] : kept.filter((it) => it !== key))
              }
            />
          </Field>
        ))}
      </div>
    </Confirm>
  );
}
