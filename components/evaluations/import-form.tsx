import { type ReactNode, useState } from "react";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useAction } from "@/components/use-action";
import { importCasesAction } from "@/lib/server/actions/evaluations";
import { reportAdded } from "./report-added";

const SAMPLE = `question,capabilities,citations,answer,rubric
How much leave do I have?,leave-balance,,,
What is the notice period?,,handbook.pdf,30 days,
Who won the match?,none,,,Says that it cannot help`;

export function ImportForm({ setId, onSaved }: { setId: string; onSaved: () => void }): ReactNode {
  // Read when it is chosen, as a browser refuses a file that has been saved again since.
  const [bytes, setBytes] = useState<Promise<ArrayBuffer>>();
  const saving = useAction(
    async () => importCasesAction(setId, new Uint8Array((await bytes) ?? new ArrayBuffer(0))),
    (added) => {
      reportAdded(added);
      onSaved();
    },
  );
  return (
    <DialogForm
      submitLabel="Import"
      onSubmit={() => saving.run()}
      pending={saving.pending}
      error={saving.error?.message}
    >
      <Field
        label="CSV file"
        hint="Only the question column is required. A question that the set has is updated."
      >
        <Input
          type="file"
          required
          accept=".csv,.tsv,.txt"
          className="h-auto py-1.5 file:mr-3 file:font-medium"
          onClick={({ currentTarget }) => (currentTarget.value = "")}
          onChange={({ target }) => setBytes(target.files?.[0]?.arrayBuffer())}
        />
      </Field>
      <pre className="rounded-lg bg-subtle p-3 font-mono text-xs whitespace-pre-wrap">{SAMPLE}</pre>
    </DialogForm>
  );
}
