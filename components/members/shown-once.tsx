import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { CopyButton } from "@/components/ui/copy-button";
import { DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";

interface ShownOnceProps {
  label: string;
  secret: string;
  hint: ReactNode;
  children?: ReactNode;
}

/** The end of a dialog that made a secret, of which the server keeps only a hash. */
export function ShownOnce({ label, secret, hint, children }: ShownOnceProps): ReactNode {
  return (
    <div className="flex flex-col gap-4">
      <Field label={label} hint={hint}>
        <div className="flex items-center gap-1">
          <Input
            readOnly
            autoFocus
            className="font-mono text-xs"
            value={secret}
            onFocus={(event) => event.target.select()}
          />
          <CopyButton text={secret} label={`Copy the ${label.toLowerCase()}`} />
        </div>
      </Field>
      <Callout tone="warning">Copy it now. It cannot be shown again.</Callout>
      {children}
      <DialogFooter className="mt-0">
        <DialogCancel>Done</DialogCancel>
      </DialogFooter>
    </div>
  );
}
