import { FieldError } from "../../core/errors.js";
import { is, tokenize } from "../../sql/tokens.js";
import { guard } from "../../warehouse/guard.js";
import type { Workspace } from "../project/workspace.js";

/** Why this text cannot be an expected query, if it cannot. No warehouse is asked, so a wrong name passes. */
export function objectionTo(sql: string, { dialect }: Workspace): string | undefined {
  const refusal = guard(sql, dialect);
  if (refusal?.ok === false) return refusal.message;
  // The guard leaves a write that stands behind a WITH to the engine, which is not asked here.
  const tokens = tokenize(sql, dialect);
  const write = tokens.find(
    (token, i) =>
      is(tokens[i - 1], "(", ")") &&
      ((is(token, "delete") && is(tokens[i + 1], "from")) ||
        (is(token, "update") && tokens.slice(i + 2, i + 8).some((next) => is(next, "set")))),
  );
  return write && `${write.value.toUpperCase()} is not a query. Only one read-only query may run.`;
}

/** Refuses, beside its field, a text that cannot be an expected query. */
export function requireQuery(workspace: Workspace, field: string, sql: string): void {
  const objection = objectionTo(sql, workspace);
  if (objection) throw new FieldError(field, objection);
}
