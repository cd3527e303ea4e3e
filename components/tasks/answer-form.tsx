import { Check, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ActionError } from "@/components/api";
import { useIsUploading } from "@/components/files/file-picker";
import { formErrors } from "@/components/form-errors";
import { type Draft, fieldPaths, initialDraft, toInput } from "@/components/run/input-draft";
import { InputFields } from "@/components/run/input-fields";
import { Button, type ButtonProps } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { useFocusOnProblem } from "@/components/use-focus-on-problem";
import type { JsonObject } from "@/lib/core/json";
import type { Decision } from "@/lib/core/task-views";
import type { TaskReply } from "@/lib/server/actions/tasks";

interface AnswerFormProps {
  schema: JsonObject | null;
  pending: boolean;
  error: ActionError | null;
  onAnswer: (reply: TaskReply) => void;
}

/** It has no submit button: Enter in a field must not decide for anybody. */
export function AnswerForm({ schema, pending, error, onAnswer }: AnswerFormProps): ReactNode {
  const [draft, setDraft] = useState<Draft>(() => initialDraft(schema ?? {}));
  const [chosen, setChosen] = useState<Decision>();
  const isUploading = useIsUploading();
  const form = useFocusOnProblem(error?.problems?.map(({ message }) => message).join() ?? "");
  const { errors, general } = sortErrors(error, fieldPaths(schema ?? {}, draft));

  function button(decision: Decision): ButtonProps {
    const asked = decision === "rejected" ? { ...schema, required: [] } : schema;
    return {
      className: "max-sm:h-10 max-sm:flex-1",
      loading: pending && chosen === decision,
      disabled: isUploading || (pending && chosen !== decision),
      onClick: () => {
        setChosen(decision);
        onAnswer({ decision, values: toInput(asked ?? {}, draft) });
      },
    };
  }

  return (
    <form
      ref={form}
      noValidate
      onSubmit={(event) => event.preventDefault()}
      className="flex flex-col gap-4 border-t p-4"
    >
      {schema && (
        <InputFields schema={schema} draft={draft} onChange={setDraft} path="" errors={errors} />
      )}
      {general && <Callout tone="danger">{general}</Callout>}
      <div className="flex justify-end gap-2">
        <Button {...button("rejected")}>
          <X />
          Reject
        </Button>
        <Button variant="primary" {...button("approved")}>
          <Check />
          Approve
        </Button>
      </div>
    </form>
  );
}

function sortErrors(
  error: ActionError | null,
  paths: string[],
): { errors: Map<string, string>; general: string | null } {
  // Reversed, so that a field inside a group claims its error before the group does.
  const names = Object.fromEntries(paths.toReversed().map((path) => [path, path]));
  const { fields, general } = formErrors(error, names);
  return { errors: new Map(Object.entries(fields as Record<string, string>)), general };
}
