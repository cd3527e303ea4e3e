import type { ReactNode } from "react";
import { kindOf } from "@/components/node-kinds";
import { Field } from "@/components/ui/field";
import { Switch } from "@/components/ui/switch";
import { objectOf, type Json } from "@/lib/core/json";
import { ERROR_BRANCH } from "@/lib/core/node-definition";
import type { DocumentNode } from "@/lib/core/workflow/document";
import { edgesOf } from "../document/drawable";
import { setNodeKey } from "../document/edits";
import { withKey } from "../document/values";
import { useEditorState } from "../editor-context";
import { useFieldError } from "../fields/field-scope";
import { NumberField } from "../fields/form-fields";
import { FoldedSection } from "../fields/section";
import { BranchTargets } from "./node-targets";

const NEW_RETRY = { attempts: 3, backoff_seconds: 1 };

export function FailureSection({
  node,
  isManaged,
}: {
  node: DocumentNode;
  isManaged: boolean;
}): ReactNode {
  const isHandled = useEditorState(({ document }) =>
    edgesOf(document).some(({ source, branch }) => source === node.id && branch === ERROR_BRANCH),
  );
  const { attempts } = objectOf(node.retry);
  const unhandled = isManaged ? "Tells its Supervisor" : "Fails the run";
  const outcome = isHandled ? "Takes the error branch" : unhandled;
  const summary =
    typeof attempts === "number" && attempts > 1 ? `${attempts} attempts · ${outcome}` : outcome;
  return (
    <FoldedSection title="On failure" summary={summary}>
      {!kindOf(node.type).pure && <RetryFields node={node} />}
      {isManaged ? (
        <p className="text-xs text-ink-faint">
          Its Supervisor is told of a failure, and may choose another way.
        </p>
      ) : (
        <div role="group" aria-label="Error branch" className="flex flex-col gap-1.5">
          <span className="font-medium">Error branch</span>
          <p className="-mt-1 text-xs text-ink-faint">
            With one, the run goes on there, with <code>error.code</code> and{" "}
            <code>error.message</code>.
          </p>
          <BranchTargets node={node} branch={ERROR_BRANCH} />
        </div>
      )}
    </FoldedSection>
  );
}

function RetryFields({ node }: { node: DocumentNode }): ReactNode {
  const edit = useEditorState((state) => state.edit);
  const problem = useFieldError("retry", { exact: true });
  const retry = objectOf(node.retry);
  const form = {
    path: "retry",
    config: retry,
    defaults: { backoff_seconds: NEW_RETRY.backoff_seconds },
    set: (key: string, value: Json | undefined): void =>
      edit(setNodeKey(node.id, "retry", withKey(retry, key, value)), `${node.id} retry ${key}`),
  };
  const toggle = (
    <Switch
      checked={Boolean(node.retry)}
      onCheckedChange={(on) => edit(setNodeKey(node.id, "retry", on ? NEW_RETRY : undefined))}
    />
  );
  return (
    <div data-path="retry" className="flex flex-col gap-3.5">
      <Field
        inline
        label="Retry"
        hint="Not after a limit, a cancellation or a mistake in the workflow."
        error={problem}
      >
        {toggle}
      </Field>
      {node.retry && (
        <div className="grid grid-cols-2 gap-2">
          <NumberField form={form} name="attempts" label="Attempts" hint="The first included." />
          <NumberField
            form={form}
            name="backoff_seconds"
            label="Wait in seconds"
            hint="It doubles each time."
          />
        </div>
      )}
    </div>
  );
}
