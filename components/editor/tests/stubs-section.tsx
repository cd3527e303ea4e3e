import type { ReactNode } from "react";
import { objectOf, type JsonObject } from "@/lib/core/json";
import { unlessEmpty, withKey } from "../document/values";
import type { Form } from "../fields/form";
import { FieldRows } from "../fields/path-field";
import { RemoveRow } from "../fields/row-buttons";
import { FoldedSection } from "../fields/section";
import { TypedValue } from "../fields/typed-value";
import { PickTarget, TargetName } from "./pick-target";

export function StubsSection({ path, config: test, set }: Form): ReactNode {
  const stubs = objectOf(test.stubs);
  const keys = Object.keys(stubs);
  const change = (next: JsonObject): void => set("stubs", unlessEmpty(next));
  return (
    <FoldedSection title="Stubs" summary={keys.join(", ") || "None"}>
      <p className="text-xs text-ink-faint">
        A stubbed workflow or node does not run, and gives this output. An HTTP call other than GET,
        an MCP call and a human task must be stubbed.
      </p>
      <FieldRows path={`${path}.stubs`}>
        {Object.entries(stubs).map(([key, output]) => (
          <div key={key} data-row className="rounded-lg border bg-subtle p-2">
            <TypedValue
              literal
              path={`${path}.stubs.${key}`}
              name={`the stub ${key}`}
              value={output}
              onChange={(next) => change(withKey(stubs, key, next))}
              before={<TargetName withNodes id={key} />}
              after={
                <RemoveRow
                  label={`Remove the stub ${key}`}
                  onRemove={() => change(withKey(stubs, key, undefined))}
                />
              }
            />
          </div>
        ))}
        <PickTarget
          withNodes
          label="Add stub"
          except={keys}
          onPick={(key) => change(withKey(stubs, key, {}))}
        />
      </FieldRows>
    </FoldedSection>
  );
}
