import type { ReactNode } from "react";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import type { McpTool } from "@/lib/ai/mcp/views";
import { cutText, objectOf, textOf } from "@/lib/core/json";
import { propertiesOf } from "@/lib/core/workflow/input-schema";
import { FieldGroup, PathField } from "../fields/path-field";
import { ReferenceInput } from "../fields/reference-input";
import { FoldedSection, Section } from "../fields/section";
import { ValueRows } from "../fields/value-rows";
import { argumentsFor, McpArgumentRows } from "./mcp-argument-rows";
import { McpServerFields, useMcpTools } from "./mcp-server-fields";
import type { NodeFormProps } from "./node-form";
import { NumberField } from "./number-field";

export function McpToolForm(form: NodeFormProps): ReactNode {
  const { config, set } = form;
  const tools = useMcpTools(config);
  const name = textOf(config.tool);
  const chosen = tools.data?.find((tool) => tool.name === name);

  function choose(next: string): void {
    set("tool", next);
    const schema = tools.data?.find((tool) => tool.name === next)?.input_schema;
    if (schema && typeof config.arguments !== "string")
      set("arguments", argumentsFor(schema, objectOf(config.arguments)));
  }

  const hint = tools.data
    ? cutText(chosen?.description ?? "", 400)
    : "Type its name, or list the tools.";
  return (
    <>
      <Section>
        <McpServerFields path="config" server={config} set={set} tools={tools} />
      </Section>
      <Section>
        <PathField path="config.tool" label="Tool" hint={hint}>
          {tools.data ? (
            <Select
              options={tools.data.map((tool) => ({
                value: tool.name,
                label: tool.name,
                description: cutText(tool.description, 80),
              }))}
              placeholder={name ? `${name} (not found)` : "Choose a tool"}
              value={name}
              onValueChange={choose}
            />
          ) : (
            <Input value={name} onChange={({ target }) => set("tool", target.value)} />
          )}
        </PathField>
        <Arguments key={chosen?.name} form={form} tool={chosen} />
      </Section>
      <FoldedSection title="Advanced">
        <NumberField form={form} name="timeout_seconds" label="Timeout in seconds" />
      </FoldedSection>
    </>
  );
}

function Arguments({
  form: { config, set },
  tool,
}: {
  form: NodeFormProps;
  tool?: McpTool;
}): ReactNode {
  const path = "config.arguments";
  if (typeof config.arguments === "string") {
    return (
      <PathField
        path={path}
        label="Arguments"
        hint="A reference to an object. Clear it to give them one by one."
      >
        <ReferenceInput
          value={config.arguments}
          onChange={(text) => set("arguments", text || undefined)}
        />
      </PathField>
    );
  }
  const rows = { values: objectOf(config.arguments), onChange: set.bind(null, "arguments") };
  const hasFields = tool && Object.keys(propertiesOf(tool.input_schema)).length > 0;
  return (
    <FieldGroup path={path} label="Arguments" hint={tool && !hasFields && "This tool names none."}>
      {hasFields ? (
        <McpArgumentRows schema={tool.input_schema} {...rows} />
      ) : (
        <ValueRows path={path} noun="argument" {...rows} />
      )}
    </FieldGroup>
  );
}
