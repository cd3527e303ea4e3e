import type { ReactNode } from "react";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import type { McpTool } from "@/lib/ai/mcp/views";
import { cutText, objectOf, textOf } from "@/lib/core/json";
import { propertiesOf } from "@/lib/core/workflow/input-schema";
import { NumberField, ReferenceField, ValuesField } from "../fields/form-fields";
import { FieldGroup, PathField } from "../fields/path-field";
import { FoldedSection, Section } from "../fields/section";
import { argumentsFor, McpArgumentRows } from "./mcp-argument-rows";
import { McpServerFields, useMcpTools } from "./mcp-server-fields";
import type { NodeFormProps } from "./node-form";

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
        <McpServerFields form={form} tools={tools} />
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

function Arguments({ form, tool }: { form: NodeFormProps; tool?: McpTool }): ReactNode {
  const { config, set } = form;
  const field = { form, name: "arguments", label: "Arguments" };
  if (typeof config.arguments === "string") {
    return (
      <ReferenceField
        {...field}
        hint="A reference to an object. Clear it to give them one by one."
      />
    );
  }
  if (!tool || Object.keys(propertiesOf(tool.input_schema)).length === 0)
    return <ValuesField {...field} noun="argument" hint={tool && "This tool names none."} />;
  return (
    <FieldGroup path="config.arguments" label="Arguments">
      <McpArgumentRows
        schema={tool.input_schema}
        values={objectOf(config.arguments)}
        onChange={(values) => set("arguments", values)}
      />
    </FieldGroup>
  );
}
