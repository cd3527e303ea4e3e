import { z } from "zod";
import { messageOf } from "@/lib/core/errors";
import { isJsonObject } from "@/lib/core/json";
import { closedObject } from "@/lib/core/parse";
import { MOST_PAGES, spellPaging } from "./paging-config";
import { keysOf } from "./reply-path";

const path = z
  .string()
  .max(500)
  .superRefine((text, context) => {
    try {
      keysOf(text);
    } catch (error) {
      context.addIssue(`must be a path such as data.items: ${messageOf(error)}`);
    }
  });

export const pagingSchema = z.preprocess(
  (written) => (isJsonObject(written) ? spellPaging(written) : written),
  closedObject({
    items: path.default(""),
    link: path.optional(),
    cursor: path.min(1).optional(),
    cursor_param: z.string().min(1).default("cursor"),
    cursor_in: z.enum(["query", "body"]).default("query"),
    page_param: z.string().min(1).optional(),
    offset_param: z.string().min(1).optional(),
    start: z.int().min(0).optional(),
    total: path.min(1).optional(),
    max_pages: z.int().min(1).max(MOST_PAGES).optional(),
  })
    .refine(
      ({ link, cursor, page_param, offset_param }) =>
        [link, cursor, page_param, offset_param].filter((way) => way !== undefined).length <= 1,
      "takes only one of link, cursor, page_param and offset_param",
    )
    .refine(
      ({ start, total, page_param, offset_param }) =>
        (start ?? total) === undefined || Boolean(page_param ?? offset_param),
      "takes start and total only beside page_param or offset_param",
    ),
);

export type Paging = z.infer<typeof pagingSchema>;
