import type { ReactNode } from "react";
import { settingsAddress } from "@/components/addresses";
import { Link } from "@/components/ui/link";
import { LoadError } from "@/components/ui/load-error";
import { Select } from "@/components/ui/select";
import { textOf, type Json } from "@/lib/core/json";
import { useEditor } from "../editor-context";
import { PathField } from "../fields/path-field";
import { useCredentials } from "../project-queries";

interface CredentialFieldProps {
  path: string;
  /** An id or a name. */
  value: Json | undefined;
  onChange: (id: string | undefined) => void;
}

export function CredentialField({ path, value, onChange }: CredentialFieldProps): ReactNode {
  const { projectId } = useEditor();
  const { data, error, refetch } = useCredentials();
  const credentials = (data ?? []).filter(({ type }) => type !== "signing_secret");
  const wanted = textOf(value);
  const chosen =
    credentials.find(({ id }) => id === wanted) ?? credentials.find(({ name }) => name === wanted);
  const options = credentials.map(({ id, name, origins }) => ({
    value: id,
    label: name,
    description: origins.join(", "),
  }));
  const noneYet = data && credentials.length === 0 && (
    <>
      This project has none yet.{" "}
      <Link href={settingsAddress(projectId, "credentials")} className="link">
        Add one in Settings
      </Link>
    </>
  );
  return (
    <>
      <PathField
        path={path}
        label="Credential"
        hint={chosen ? `Sent only to ${chosen.origins.join(", ")}.` : noneYet}
      >
        <Select
          options={[{ value: "", label: "None" }, ...options]}
          placeholder={data ? `${wanted} (not found)` : "…"}
          value={chosen?.id ?? wanted}
          onValueChange={(id) => onChange(id || undefined)}
        />
      </PathField>
      {error && <LoadError error={error} onRetry={refetch} />}
    </>
  );
}
