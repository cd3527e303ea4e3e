import { useQuery } from "@tanstack/react-query";
import { useParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import type { ActionResult } from "@/components/api";
import { readsList } from "@/components/queries";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field } from "@/components/ui/field";
import { InputField } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { useAction } from "@/components/use-action";
import { type Limits, pastLimit } from "@/lib/core/limits";
import type { Choices, ServiceReport } from "@/lib/features/imports/shapes";
import type { CredentialView } from "@/lib/projects/settings-views";
import { importMcpToolsAction, importOpenApiAction } from "@/lib/server/actions/imports";
import { FileDrop } from "./file-drop";
import { OperationPicker } from "./operation-picker";

interface ImportServiceFormProps {
  kind: "openapi" | "mcp";
  limits: Limits;
  onImported: (report: ServiceReport) => void;
}

export function ImportServiceForm({ kind, limits, onImported }: ImportServiceFormProps): ReactNode {
  const { projectId } = useParams<{ projectId: string }>();
  const [file, setFile] = useState<File | null>(null);
  const [address, setAddress] = useState("");
  const [baseUrl, setBaseUrl] = useState("");
  const [name, setName] = useState("");
  const [credential, setCredential] = useState("");
  const [report, setReport] = useState<ServiceReport | null>(null);
  const listing = useAction(send, setReport);
  const path = `/projects/${projectId}/credentials`;
  const { data = [] } = useQuery({
    queryKey: ["import", path],
    queryFn: readsList<CredentialView>(path),
  });
  const credentials = data
    .filter(({ origins }) => origins.some((origin) => origin.startsWith("http")))
    .map(({ id, name, origins }) => ({ value: id, label: name, description: origins.join(", ") }));
  const isApi = kind === "openapi";

  async function send(choices: Partial<Choices>): Promise<ActionResult<ServiceReport>> {
    const shared = { ...choices, credential: credential || null, name: name.trim() || null };
    if (!file && !/^(https?:\/\/|\{\{)/i.test(address.trim()))
      return refusal(
        `${isApi ? "Choose a file, or give" : "Give"} an address that starts with http:// or https://.`,
      );
    if (!isApi) return importMcpToolsAction(projectId, { ...shared, url: address });
    if (file && file.size > limits.payloadBytes)
      return refusal(`The document ${pastLimit(limits, "payloadBytes")}`);
    const bytes = await file?.arrayBuffer().catch(() => null);
    if (bytes === null) return refusal("The file could not be read. Choose it again.");
    // The tables of the text encodings are large, so they load only for an import.
    const document = bytes
      ? (await import("@/lib/core/decode-text")).decodeText(new Uint8Array(bytes))
      : address;
    return importOpenApiAction(projectId, {
      ...shared,
      document,
      base_url: baseUrl.trim() || null,
    });
  }

  if (report)
    return <OperationPicker {...{ report, send, onImported }} onBack={() => setReport(null)} />;
  return (
    <DialogForm
      submitLabel={isApi ? "List its operations" : "List its tools"}
      onSubmit={() => listing.run({ dry_run: true })}
      pending={listing.pending}
      error={listing.error?.message}
    >
      {isApi && (
        <FileDrop
          label="OpenAPI file"
          prompt={file?.name ?? "Drop the document here, or click to choose it"}
          hint="OpenAPI 2.0 to 3.1, as YAML or JSON"
          accept=".json,.yaml,.yml"
          pending={false}
          onPick={([picked = null]) => {
            setFile(picked);
            setAddress("");
          }}
        />
      )}
      <InputField
        label={isApi ? "Or the document's address" : "The server's address"}
        placeholder={isApi ? "https://api.example.com/openapi.json" : "https://mcp.example.com/mcp"}
        value={address}
        onValueChange={(text) => {
          setAddress(text);
          setFile(null);
        }}
      />
      {isApi && (
        <InputField
          label="Base URL"
          hint="Where the calls go, such as {{ vars.crm }}. Leave it empty for the document's own server."
          value={baseUrl}
          onValueChange={setBaseUrl}
        />
      )}
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Credential" hint="An admin adds them in Settings.">
          <Select
            options={[{ value: "", label: "None" }, ...credentials]}
            value={credential}
            onValueChange={setCredential}
          />
        </Field>
        <InputField
          label="Name of the service"
          hint="Optional. It tags the workflows."
          value={name}
          onValueChange={setName}
        />
      </div>
    </DialogForm>
  );
}

function refusal(message: string): ActionResult<never> {
  return { ok: false, error: { code: "invalid_request", message } };
}
