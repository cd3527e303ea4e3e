/** The look shared by everything that is typed into or picked from. */
export const CONTROL_STYLE =
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-sm text-ink shadow-card " +
  "placeholder:text-ink-faint focus-visible:border-accent-ink focus-visible:outline-3 focus-visible:outline-offset-0 focus-visible:outline-accent/20 " +
  "disabled:cursor-not-allowed disabled:opacity-60 aria-invalid:border-danger";
