import { type ReactNode, useState } from "react";
import type { ActionResult } from "@/components/api";
import { formErrors } from "@/components/form-errors";
import { Checkbox } from "@/components/ui/checkbox";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field } from "@/components/ui/field";
import { InputField } from "@/components/ui/input";
import { NamesInput } from "@/components/ui/names-input";
import { Textarea } from "@/components/ui/textarea";
import { useAction } from "@/components/use-action";
import type { CaseView, SetView } from "@/lib/features/evaluations/views";
import { addCasesAction, updateCaseAction } from "@/lib/server/actions/evaluations";
import { useWorkflows } from "./queries";
import { reportAdded } from "./report-added";

const LABELS = {
  question: "Question",
  capabilities: "Capabilities to take",
  citations: "Documents to cite",
  answer: "The answer contains",
  rubric: "Rubric",
  user_groups: "The asker’s groups",
};

interface CaseFormProps {
  set: SetView;
  /** Null for a new one. */
  item: CaseView | null;
  onSaved: () => void;
}

export function CaseForm({ set, item, onSaved }: CaseFormProps): ReactNode {
  const [question, setQuestion] = useState(item?.question ?? "");
  const [capabilities, setCapabilities] = useState(item?.capabilities ?? []);
  const [takesNone, setTakesNone] = useState(item?.capabilities?.length === 0);
  const [citations, setCitations] = useState(item?.citations.join("; ") ?? "");
  const [answer, setAnswer] = useState(item?.answer ?? "");
  const [rubric, setRubric] = useState(item?.rubric ?? "");
  const [groups, setGroups] = useState(item?.user_groups ?? []);
  const { data: workflows = [] } = useWorkflows(set.project_id);
  const hasOwnUser = Boolean(item?.source_execution_id);

  async function save(): Promise<ActionResult<unknown>> {
    const named = capabilities.length > 0 ? capabilities : null;
    const body = {
      question,
      capabilities: takesNone ? [] : named,
      citations: citations.split(";").filter((path) => path.trim()),
      answer: answer.trim() || null,
      rubric: rubric.trim() || null,
      ...(!hasOwnUser && { user_groups: groups }),
    };
    if (item) return updateCaseAction(item.id, body);
    const result = await addCasesAction(set.id, { cases: [body] });
    if (result.ok) reportAdded(result.value);
    else {
      for (const problem of result.error.problems ?? []) {
        problem.path = problem.path.replace("cases.0.", "");
        problem.message = problem.message.replace("cases.0.", "");
      }
    }
    return result;
  }

  const saving = useAction(save, onSaved);
  const { fields: errors, general } = formErrors(saving.error, LABELS);
  return (
    <DialogForm
      submitLabel="Save case"
      onSubmit={() => saving.run()}
      pending={saving.pending}
      fieldErrors={errors}
      error={general}
    >
      <Field
        label={LABELS.question}
        required
        error={errors.question}
        hint="If you expect nothing below, it must be answered from some capability or document."
      >
        <Textarea rows={2} value={question} onChange={({ target }) => setQuestion(target.value)} />
      </Field>
      {!takesNone && (
        <Field label={LABELS.capabilities} error={errors.capabilities}>
          <NamesInput
            value={capabilities}
            onChange={setCapabilities}
            known={workflows.flatMap(({ id, slug }) => (id === set.workflow_id ? [] : slug))}
          />
        </Field>
      )}
      <Field inline label="It must take no capability">
        <Checkbox checked={takesNone} onCheckedChange={setTakesNone} />
      </Field>
      <InputField
        label={LABELS.citations}
        placeholder="handbook.pdf; leave.md"
        error={errors.citations}
        value={citations}
        onValueChange={setCitations}
      />
      <InputField
        label={LABELS.answer}
        error={errors.answer}
        value={answer}
        onValueChange={setAnswer}
      />
      <Field label={LABELS.rubric} hint="A model judges the answer by it." error={errors.rubric}>
        <Textarea rows={2} value={rubric} onChange={({ target }) => setRubric(target.value)} />
      </Field>
      {!hasOwnUser && (
        <Field label={LABELS.user_groups} error={errors.user_groups}>
          <NamesInput
            value={groups}
            onChange={setGroups}
            known={workflows.flatMap((it) => it.groups)}
          />
        </Field>
      )}
    </DialogForm>
  );
}
