import type { ReactNode } from "react";
import { objectOf, type Json } from "@/lib/core/json";
import { unlessEmpty } from "../document/values";
import { budgetInWords } from "../document/wording";
import { formOf } from "../fields/form";
import { NumberField } from "../fields/form-fields";
import { FieldRows } from "../fields/path-field";
import { FoldedSection } from "../fields/section";

interface BudgetSectionProps {
  budget: Json | undefined;
  onChange: (budget: Json | undefined) => void;
}

export function BudgetSection({ budget, onChange }: BudgetSectionProps): ReactNode {
  const limits = budgetInWords(budget);
  const form = formOf("budget", objectOf(budget), (next) => onChange(unlessEmpty(next)));
  return (
    <FoldedSection title="Budget" summary={limits || "No limit"} startsOpen={limits !== ""}>
      <FieldRows path="budget">
        <p className="text-xs text-ink-faint">
          For one run together with all its children. A run that spends more fails.
        </p>
        <div className="grid grid-cols-2 gap-2">
          <NumberField form={form} name="max_tokens" label="Max tokens" placeholder="No limit" />
          <NumberField form={form} name="max_cost" label="Max cost" placeholder="No limit" />
        </div>
        <p className="text-xs text-ink-faint">
          Cost comes from the prices of the model connections. One without prices counts as free.
        </p>
      </FieldRows>
    </FoldedSection>
  );
}
