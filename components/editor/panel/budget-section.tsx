import type { ReactNode } from "react";
import { objectOf, type Json } from "@/lib/core/json";
import { withKey } from "../document/values";
import { budgetInWords } from "../document/wording";
import { FieldRows } from "../fields/path-field";
import { FoldedSection } from "../fields/section";
import { NumberField } from "../forms/number-field";

interface BudgetSectionProps {
  budget: Json | undefined;
  onChange: (budget: Json | undefined) => void;
}

export function BudgetSection({ budget, onChange }: BudgetSectionProps): ReactNode {
  const config = objectOf(budget);
  const limits = budgetInWords(budget);

  function set(key: string, value: Json | undefined): void {
    const next = withKey(config, key, value);
    onChange(Object.keys(next).length > 0 ? next : undefined);
  }

  const shared = { form: { config, defaults: {}, set }, within: "budget", placeholder: "No limit" };
  return (
    <FoldedSection title="Budget" summary={limits || "No limit"} startsOpen={limits !== ""}>
      <FieldRows path="budget">
        <p className="text-xs text-ink-faint">
          For one run together with all its children. A run that spends more fails.
        </p>
        <div className="grid grid-cols-2 gap-2">
          <NumberField {...shared} name="max_tokens" label="Max tokens" />
          <NumberField {...shared} name="max_cost" label="Max cost" />
        </div>
        <p className="text-xs text-ink-faint">
          Cost comes from the prices of the model connections. One without prices counts as free.
        </p>
      </FieldRows>
    </FoldedSection>
  );
}
