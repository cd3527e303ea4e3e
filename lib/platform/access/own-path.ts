/** The path of a page of this app, whatever was given: never the address of another site. */
export function ownPath(given: unknown): string {
  if (typeof given !== "string" || !/^\/(projects|invite)\/[\w/-]+(\?|$)/.test(given)) return "/";
  const { pathname, searchParams } = new URL(given, "http://localhost");
  searchParams.delete("_rsc");
  return searchParams.size > 0 ? `${pathname}?${searchParams}` : pathname;
}
