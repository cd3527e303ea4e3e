import type { ComponentProps, ReactNode } from "react";
import { Field, FieldError } from "@/components/ui/field";
import { useFieldError } from "./field-scope";

interface PathFieldProps extends ComponentProps<typeof Field> {
  /** Its place in the node or the document, as problems name it. */
  path: string;
}

/** A labelled control that shows its problems, and that the list of problems can find. */
export function PathField({ path, error, ...field }: PathFieldProps): ReactNode {
  const problem = useFieldError(path);
  return (
    <div data-path={path} className="min-w-0">
      <Field {...field} error={error || problem} />
    </div>
  );
}

interface FieldGroupProps {
  path: string;
  label: string;
  hint?: ReactNode;
  /** One of its controls has the same path, and shows the problem. */
  quiet?: boolean;
  children: ReactNode;
}

/** Several controls under one name. It shows the problems of the whole; they show their own. */
export function FieldGroup({ path, label, hint, quiet, children }: FieldGroupProps): ReactNode {
  const problem = useFieldError(path, { exact: true });
  return (
    <div role="group" aria-label={label} data-path={path} className="flex min-w-0 flex-col gap-2">
      <span className="font-medium">{label}</span>
      {hint && <p className="-mt-1.5 text-xs text-ink-faint">{hint}</p>}
      {children}
      {problem && !quiet && <FieldError>{problem}</FieldError>}
    </div>
  );
}

/** Like `FieldGroup`, for controls that the title of their section already names. */
export function FieldRows({ path, children }: { path: string; children: ReactNode }): ReactNode {
  const problem = useFieldError(path, { exact: true });
  return (
    <div data-path={path} className="flex min-w-0 flex-col gap-2">
      {problem && <FieldError>{problem}</FieldError>}
      {children}
    </div>
  );
}
