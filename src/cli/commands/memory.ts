import { amendMemory, viewMemory } from "../../app/review/memory.js";
import { InputError } from "../../core/errors.js";
import type { Amendment } from "../../proposals/memory.js";
import { blocks, printable } from "../../reports/terminal/layout.js";
import { renderEntry, renderRates } from "../../reports/terminal/memory-report.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export async function list(session: Session, words: string[], { all = false }: { all?: boolean }): Promise<number> {
  const search = words.join(" ");
  const view = await session.withWorkspace((workspace) => viewMemory(workspace, { search, all }));
  const nothing = search
    ? `No entry has "${search}".`
    : "The memory is empty. It fills as reviewers reject, edit and revert drafts.";
  session.finish(view, ({ entries, rules }, layout) =>
    blocks(
      ...entries.map((entry) => renderEntry(entry, layout)),
      entries.length === 0 && printable(nothing),
      !search && rules.length > 0 && renderRates(rules, layout),
    ),
  );
  return EXIT.ok;
}

export function edit(
  session: Session,
  id: string,
  { reason, wording }: { reason?: string; wording?: string },
): Promise<number> {
  if (reason === undefined && wording === undefined) throw new InputError("usage", "Give --reason, --wording or both.");
  return amend(session, id, {
    ...(reason !== undefined && { reason: reason.trim() }),
    ...(wording !== undefined && { wording: wording.trim() || null }),
  });
}

export const retire = (session: Session, id: string): Promise<number> => amend(session, id, { status: "retired" });
export const promote = (session: Session, id: string): Promise<number> => amend(session, id, { status: "standing" });
export const restore = (session: Session, id: string): Promise<number> => amend(session, id, { status: "active" });

async function amend(session: Session, id: string, amendment: Amendment): Promise<number> {
  session.finish(await session.withWorkspace((workspace) => amendMemory(workspace, id, amendment)), renderEntry);
  return EXIT.ok;
}
