import type { ReactNode } from "react";
import { objectOf, type JsonObject } from "@/lib/core/json";
import { unlessEmpty, withKey } from "../document/values";
import type { Form } from "../fields/form";
import { FieldRows } from "../fields/path-field";
import { FoldedSection } from "../fields/section";
import { ValueRow } from "../fields/value-rows";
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
        {keys.map((key) => (
          <ValueRow
            key={key}
            literal
            path={`${path}.stubs`}
            values={stubs}
            name={key}
            label={`the stub ${key}`}
            onChange={change}
          >
            <TargetName withNodes id={key} />
          </ValueRow>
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
