/** The options of a picker. The compiler demands a label for each value of the definition's type. */
export function optionsOf<Value extends string>(
  labels: Record<Value, string>,
): { value: string; label: string }[] {
  return Object.entries<string>(labels).map(([value, label]) => ({ value, label }));
}
