"use client";

import { type ReactNode, type SubmitEvent, useState, useTransition } from "react";
import { type ActionError, settle } from "@/components/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Confirm } from "@/components/ui/confirm";
import { CopyButton } from "@/components/ui/copy-button";
import { Input } from "@/components/ui/input";
import { NamesInput } from "@/components/ui/names-input";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { Select } from "@/components/ui/select";
import { toast } from "@/components/ui/toast";
import type { SignOnView } from "@/lib/projects/sign-on-schema";
import { setSignOnRulesAction } from "@/lib/server/actions/members";
import { ROLE_OPTIONS } from "./roles";
import { SignOnRows } from "./sign-on-rows";

const BLANK_RULE: SignOnView["rules"][number] = { role: "member", groups: [] };

interface SignOnSettingsProps {
  projectId: string;
  saved: SignOnView;
  /** Null if the instance has no provider. */
  issuer: string | null;
  redirectAddress: string;
}

export function SignOnSettings(props: SignOnSettingsProps): ReactNode {
  const [draft, setDraft] = useState(props.saved);
  const [error, setError] = useState<ActionError | null>(null);
  const [loss, setLoss] = useState<string | null>(null);
  const [pending, startTransition] = useTransition();

  function edit(part: Partial<SignOnView>): void {
    setError(null);
    setDraft({ ...draft, ...part });
  }

  async function save(force: boolean): Promise<void> {
    setError(null);
    const result = await settle(setSignOnRulesAction(props.projectId, { ...draft, force }));
    if (result.ok) {
      setDraft(result.value);
      toast.success("Saved the rules.");
    } else if (result.error.code === "access_would_end") {
      setLoss(result.error.problems?.[0]?.message ?? result.error.message);
    } else {
      setError(result.error);
    }
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    startTransition(() => save(false));
  }

  // A problem with one key of a row is shown under its field.
  const general = error?.problems?.filter(({ path }) => path.split(".").length < 3) ?? [error];
  return (
    <Page>
      <PageHeader
        title="Single sign-on"
        description="Let people in by what your company's provider says of them. The rules apply again at each sign-in."
      />
      <Provider {...props} />
      <form noValidate onSubmit={submit}>
        <SignOnRows
          title="Who gets in"
          description="A rule names a group at the provider, an email domain, or both. People get the highest role and all the groups of the rules that match, and lose them when those no longer do. Rules never remove somebody who was invited."
          noun="rule"
          path="rules"
          rows={draft.rules}
          blank={BLANK_RULE}
          onChange={(rules) => edit({ rules })}
          error={error}
          fields={(rule, change, cell) => (
            <>
              {cell(
                "provider_group",
                "Group at the provider",
                text(rule.provider_group, "Any", (it) =>
                  change({ provider_group: it || undefined }),
                ),
              )}
              {cell(
                "email_domain",
                "Email domain",
                text(rule.email_domain, "Any", (it) => change({ email_domain: it || undefined })),
              )}
              {cell(
                "role",
                "Role",
                <Select
                  value={rule.role}
                  onValueChange={(role) => change({ role })}
                  options={ROLE_OPTIONS}
                />,
              )}
              {cell(
                "groups",
                "Groups here",
                <NamesInput
                  value={rule.groups}
                  placeholder="With commas between"
                  onChange={(groups) => change({ groups })}
                />,
              )}
            </>
          )}
        />
        <SignOnRows
          title="What workflows know of them"
          description="Each claim becomes an attribute at the member's next sign-in. Workflows trust attributes, so choose claims that people cannot edit themselves."
          noun="attribute"
          path="attributes"
          rows={draft.attributes}
          blank={{ name: "", claim: "" }}
          onChange={(attributes) => edit({ attributes })}
          error={error}
          fields={({ name, claim }, change, cell) => (
            <>
              {cell(
                "claim",
                "Claim",
                text(claim, "employee_number", (it) => change({ claim: it })),
              )}
              {cell(
                "name",
                "Attribute",
                text(name, "employee_id", (it) => change({ name: it })),
              )}
            </>
          )}
        />
        {general[0] && (
          <Callout tone="danger" className="mb-4">
            {general[0].message}
          </Callout>
        )}
        <Button type="submit" variant="primary" loading={pending}>
          Save
        </Button>
      </form>
      <Confirm
        open={loss !== null}
        onOpenChange={() => setLoss(null)}
        title="Take access away?"
        description={loss}
        confirmLabel="Save the rules"
        onConfirm={() => save(true)}
      />
    </Page>
  );
}

function text(
  value: string | undefined,
  placeholder: string,
  onChange: (value: string) => void,
): ReactNode {
  return (
    <Input
      autoComplete="off"
      spellCheck={false}
      placeholder={placeholder}
      value={value ?? ""}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

function Provider({ issuer, redirectAddress }: SignOnSettingsProps): ReactNode {
  return (
    <Callout
      tone={issuer ? "neutral" : "warning"}
      title={issuer ? `People sign in at ${issuer}` : "This instance has no provider yet"}
      className="mb-4"
      action={<CopyButton text={redirectAddress} label="Copy the redirect address" />}
    >
      {!issuer &&
        "Whoever runs it sets SWITCHBOARD_OIDC_ISSUER, SWITCHBOARD_OIDC_CLIENT_ID and SWITCHBOARD_OIDC_CLIENT_SECRET. "}
      The provider must know the redirect address{" "}
      <code className="font-mono text-xs">{redirectAddress}</code>.
    </Callout>
  );
}
