import { type ReactNode, type SubmitEvent, useState } from "react";
import { once } from "@/components/idempotency";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Checkbox } from "@/components/ui/checkbox";
import { DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { statusLook } from "@/components/ui/status";
import { useAction } from "@/components/use-action";
import { abridged, type Json } from "@/lib/core/json";
import { OPERATOR_WORDS } from "@/lib/core/workflow/operator-words";
import type { ExpectedCall, OutputRule } from "@/lib/core/workflow/tests";
import type { ProposedTest, SavedTest } from "@/lib/features/testing/views";
import { saveAsTest } from "@/lib/server/actions/runs";

const LONGEST_VALUE = 120;

export interface ProposalFormProps {
  executionId: string;
  proposal: ProposedTest;
  onSaved: (saved: SavedTest) => void;
}

export function ProposalForm({ executionId, proposal, onSaved }: ProposalFormProps): ReactNode {
  const { expect, stubs } = proposal.test;
  const [name, setName] = useState(proposal.test.name);
  const [dropped, setDropped] = useState<readonly string[]>([]);
  const saving = useAction(once("save-as-test", saveAsTest), onSaved);
  const stubbed = Object.keys(stubs ?? {});
  const checks = [
    ...(expect.calls ?? []).map((call, at) => ({ key: `calls.${at}`, text: callInWords(call) })),
    ...(expect.not_calls ?? []).map((slug, at) => ({
      key: `not_calls.${at}`,
      text: `It does not call ${slug}`,
    })),
    ...Object.keys(expect.steps ?? {}).map((id) => ({
      key: `steps.${id}`,
      text: `It runs ${id} in the same way`,
    })),
    ...(expect.output ?? []).map((rule, at) => ({ key: `output.${at}`, text: ruleInWords(rule) })),
  ];

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const kept = Object.entries(expect).map(([key, value]) => [
      key,
      Array.isArray(value) ? value.filter((_, at) => !dropped.includes(`${key}.${at}`)) : value,
    ]);
    const steps = Object.entries(expect.steps ?? {}).filter(
      ([id]) => !dropped.includes(`steps.${id}`),
    );
    if (expect.steps) kept.push(["steps", Object.fromEntries(steps)]);
    if (!saving.pending) saving.run(executionId, { name, expect: Object.fromEntries(kept) });
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-4">
      <Field label="Name" required>
        <Input
          autoFocus
          required
          autoComplete="off"
          maxLength={200}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <div role="group" aria-label="Expected" className="flex flex-col gap-1.5">
        <span className="font-medium">Expected</span>
        <div className="flex flex-col gap-2 rounded-lg border p-3 [&_label]:font-normal">
          <Field
            inline
            label={`The run’s status is “${statusLook(expect.status ?? "succeeded").label}”`}
          >
            <Checkbox checked disabled />
          </Field>
          {checks.map(({ key, text }) => (
            <Field key={key} inline label={text}>
              <Checkbox
                checked={!dropped.includes(key)}
                onCheckedChange={(isKept) =>
                  setDropped(isKept ? dropped.filter((it) => it !== key) : [...dropped, key])
                }
              />
            </Field>
          ))}
        </div>
      </div>
      <div role="group" aria-label="Stubbed" className="flex flex-col gap-1.5">
        <span className="font-medium">Stubbed</span>
        {stubbed.length > 0 && (
          <ul className="flex flex-wrap gap-1.5">
            {stubbed.map((key) => (
              <li key={key} className="flex">
                <Badge className="font-mono">{key}</Badge>
              </li>
            ))}
          </ul>
        )}
        <p className="text-xs text-ink-faint">
          {stubbed.length > 0
            ? "These do not run in the test. Each gives the result that it gave in this run."
            : "Nothing. Every step runs in the test."}
        </p>
      </div>
      {proposal.notes.map((note) => (
        <Callout key={note}>{note}</Callout>
      ))}
      {saving.error && <Callout tone="danger">{saving.error.message}</Callout>}
      <DialogFooter className="mt-1">
        <DialogCancel />
        <Button type="submit" variant="primary" loading={saving.pending}>
          Save test
        </Button>
      </DialogFooter>
    </form>
  );
}

function callInWords(call: ExpectedCall): string {
  if (typeof call === "string") return `It calls ${call}`;
  const sent = Object.entries(call.arguments ?? {}).map(([key, it]) => `${key} ${shown(it)}`);
  return `It calls ${call.slug}${sent.length > 0 ? ` with ${sent.join(", ")}` : ""}`;
}

function ruleInWords({ left, op, right }: OutputRule): string {
  const subject = left === "$" ? "The output" : `The output’s ${left}`;
  return `${subject} ${OPERATOR_WORDS[op]}${right === undefined ? "" : ` ${shown(right)}`}`;
}

function shown(value: Json): string {
  return abridged(JSON.stringify(value), LONGEST_VALUE);
}
