import type { ReactNode } from "react";
import { Select } from "@/components/ui/select";
import { isJsonObject, type JsonObject } from "@/lib/core/json";
import { spellPaging } from "@/lib/nodes/http/paging-config";
import { withKey } from "../document/values";
import { formOf, type Form } from "../fields/form";
import { ChoiceField, NumberField, TextField } from "../fields/form-fields";
import { PathField } from "../fields/path-field";
import { FoldedSection } from "../fields/section";
import type { NodeFormProps } from "./node-form";
import { optionsOf } from "./options";

const WAYS = {
  none: "One request only",
  header: "By the Link header",
  link: "By a link in the body",
  cursor: "By a cursor",
  page: "By its number",
  offset: "By an offset",
};

type Way = keyof typeof WAYS;

const FIRST_KEYS = {
  header: {},
  link: { link: "next" },
  cursor: { cursor: "next_cursor" },
  page: { page_param: "page" },
  offset: { offset_param: "offset" },
};
const DEFAULTS = { cursor_in: "query" };
const PLACES = optionsOf({ query: "The query", body: "The JSON body" });

function wayOf(paging: JsonObject | null): Way {
  if (!paging) return "none";
  if (paging.cursor !== undefined) return "cursor";
  if (paging.page_param !== undefined) return "page";
  if (paging.offset_param !== undefined) return "offset";
  return paging.link === undefined ? "header" : "link";
}

export function HttpPaging({ config, set }: NodeFormProps): ReactNode {
  const written = isJsonObject(config.paginate) ? config.paginate : null;
  // While a path is being typed it may pass through a word, such as "link", that has a meaning.
  const paging = written && { ...spellPaging(written), ...typedLink(written) };
  const way = wayOf(paging);

  function choose(chosen: Way): void {
    if (chosen === "none") return set("paginate", undefined);
    const { items, max_pages } = paging ?? ({} as JsonObject);
    const withItems = { ...withKey({}, "items", items), ...FIRST_KEYS[chosen] };
    set("paginate", withKey(withItems, "max_pages", max_pages));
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
          {...formOf("config.paginate", paging, (next) => set("paginate", next), DEFAULTS)}
        />
      )}
    </FoldedSection>
  );
}

function typedLink({ link }: JsonObject): JsonObject {
  return typeof link === "string" ? { link } : {};
}

function PagingFields(form: Form): ReactNode {
  const way = wayOf(form.config);
  return (
    <>
      <TextField
        code
        keepsKey
        form={form}
        name="items"
        label="Path of the items"
        hint="Such as data.results. Leave it empty if the body is the list."
      />
      {way === "link" && (
        <TextField code keepsKey form={form} name="link" label="Path of the link" />
      )}
      {way === "cursor" && (
        <>
          <TextField code keepsKey form={form} name="cursor" label="Path of the cursor" />
          <TextField
            code
            form={form}
            name="cursor_param"
            label="Send the cursor as"
            placeholder="cursor"
          />
        </>
      )}
      {(way === "page" || way === "offset") && (
        <>
          <TextField code keepsKey form={form} name={`${way}_param`} label={`Send the ${way} as`} />
          <NumberField
            form={form}
            name="start"
            label="Start at"
            placeholder={way === "page" ? "1" : "0"}
          />
          <TextField
            code
            form={form}
            name="total"
            label="Path of the total number of items"
            hint="Without it, the list ends at an empty page."
          />
        </>
      )}
      {way !== "header" && way !== "link" && (
        <ChoiceField
          form={form}
          name="cursor_in"
          label={`Send the ${way} in`}
          className="w-48"
          options={PLACES}
        />
      )}
      <NumberField
        form={form}

        name="max_pages"
        label="Most pages"
        hint="Reads only so many. Leave it empty to read them all."
      />
    </>
  );
}
