import type { ReactNode } from "react";
import { settingsAddress } from "@/components/addresses";
import { Link } from "@/components/ui/link";
import { LoadError } from "@/components/ui/load-error";
import { textOf } from "@/lib/core/json";
import { isServerType } from "@/lib/core/server-address";
import { useEditor } from "../editor-context";
import type { Form } from "../fields/form";
import { ChoiceField, type KeyProps } from "../fields/form-fields";
import { useCredentials } from "../project-queries";

interface CredentialFieldProps extends Partial<KeyProps> {
  form: Form;
  /** One of these is required. Without them, it offers those of an HTTP request, and none. */
  types?: readonly string[];
}

/** Its key holds an id or a name. */
export function CredentialField(props: CredentialFieldProps): ReactNode {
  const { form, name = "credential", label = "Credential", types } = props;
  const { projectId } = useEditor();
  const { data, error, refetch } = useCredentials();
  const credentials = (data ?? []).filter(({ type }) =>
    types ? types.includes(type) : type !== "signing_secret" && !isServerType(type),
  );
  const wanted = textOf(form.config[name]);
  const chosen =
    credentials.find(({ id }) => id === wanted) ?? credentials.find((it) => it.name === wanted);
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
      <ChoiceField
        {...{ form, name, label }}
        hint={chosen ? `Sent only to ${chosen.origins.join(", ")}.` : noneYet}
        options={[{ value: "", label: types ? "Choose one" : "None" }, ...options]}
        placeholder={data ? `${wanted} (not found)` : "…"}
        value={chosen?.id ?? wanted}
      />
      {error && <LoadError error={error} onRetry={refetch} />}
    </>
  );
}
