import type { ReactNode } from "react";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { isJsonObject, textOf, type Json, type JsonObject } from "@/lib/core/json";
import { DEFAULT_MAX_PAGES, spellPaging } from "@/lib/nodes/http/paging-config";
import { PathField } from "../fields/path-field";
import { FoldedSection } from "../fields/section";
import type { NodeFormProps } from "./node-form";
import { NumberField } from "./number-field";
import { optionsOf } from "./options";

const WAYS = {
  none: "One request only",
  header: "By the Link header",
  link: "By a link in the body",
  cursor: "By a cursor",
};

type Way = keyof typeof WAYS;

const FIRST_KEYS = { header: {}, link: { link: "next" }, cursor: { cursor: "next_cursor" } };
const PLACES = optionsOf({ query: "The query", body: "The JSON body" });

function wayOf(paging: JsonObject | null): Way {
  if (!paging) return "none";
  if (paging.cursor !== undefined) return "cursor";
  return paging.link === undefined ? "header" : "link";
}

function withoutAbsent(keys: Record<string, Json | undefined>): JsonObject {
  return Object.fromEntries(
    Object.entries(keys).filter(([, it]) => it !== undefined),
  ) as JsonObject;
}

export function HttpPaging({ config, set }: NodeFormProps): ReactNode {
  const written = isJsonObject(config.paginate) ? config.paginate : null;
  // While a path is being typed it may pass through a word, such as "link", that has a meaning.
  const paging = written && { ...spellPaging(written), ...typedLink(written) };
  const way = wayOf(paging);

  function choose(chosen: Way): void {
    if (chosen === "none") return set("paginate", undefined);
    const { items, max_pages } = paging ?? ({} as JsonObject);
    set("paginate", withoutAbsent({ items, ...FIRST_KEYS[chosen], max_pages }));
  }

  return (
    <FoldedSection title="Pagination" summary={paging ? WAYS[way] : "Off"} startsOpen={!!paging}>
      <PathField
        path={paging ? "config.paginate.by" : "config.paginate"}
        label="Find the next page"
      >
        <Select
          className="w-48"
          options={optionsOf(WAYS)}
          value={way}
          onValueChange={(it) => choose(it as Way)}
        />
      </PathField>
      {paging && (
        <PagingFields
          config={paging}
          defaults={{ max_pages: DEFAULT_MAX_PAGES }}
          set={(key, value) => set("paginate", withoutAbsent({ ...paging, [key]: value }))}
        />
      )}
    </FoldedSection>
  );
}

function typedLink({ link }: JsonObject): JsonObject {
  return typeof link === "string" ? { link } : {};
}

type PagingForm = Omit<NodeFormProps, "nodeId">;

function PagingFields(form: PagingForm): ReactNode {
  const way = wayOf(form.config);
  return (
    <>
      <Text
        form={form}
        name="items"
        label="Path of the items"
        hint="Such as data.results. Leave it empty if the body is the list."
      />
      {way === "link" && <Text form={form} name="link" label="Path of the link" />}
      {way === "cursor" && (
        <>
          <Text form={form} name="cursor" label="Path of the cursor" />
          <Text form={form} name="cursor_param" label="Send the cursor as" fallback="cursor" />
          <PathField path="config.paginate.cursor_in" label="Send the cursor in">
            <Select
              className="w-48"
              options={PLACES}
              value={textOf(form.config.cursor_in) || "query"}
              onValueChange={(it) => form.set("cursor_in", it)}
            />
          </PathField>
        </>
      )}
      <NumberField
        form={form}
        within="config.paginate"
        name="max_pages"
        label="Most pages"
        hint="If there are more, the step ends with a warning."
      />
    </>
  );
}

interface TextProps {
  form: PagingForm;
  name: string;
  label: string;
  hint?: string;
  /** What holds when it is left empty. */
  fallback?: string;
}

function Text({ form, name, label, hint, fallback }: TextProps): ReactNode {
  return (
    <PathField path={`config.paginate.${name}`} label={label} hint={hint}>
      <Input
        className="font-mono text-xs"
        spellCheck={false}
        autoComplete="off"
        placeholder={fallback}
        value={textOf(form.config[name])}
        onChange={({ target }) => form.set(name, target.value || (fallback ? undefined : ""))}
      />
    </PathField>
  );
}
