import type { Workspace } from "../../app/project/workspace.js";
import { InputError, withStep } from "../../core/errors.js";
import type { Amendment } from "../../proposals/memory.js";
import { EVENT_KINDS, type EventKind } from "../../store/audit-events.js";
import { among, budget, model, wholeNumber } from "../arguments.js";
import type { Cli } from "../command.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

const uses = () => import("../../app/review/memory.js");
const reports = () => import("../../reports/terminal/memory-report.js");

const STATUS_CHANGES = [
  ["retire", "retired", "stop an entry from shaping drafts"],
  ["promote", "standing", "make an entry a standing rule for every draft"],
  ["restore", "active", "make a retired entry or a standing rule an ordinary entry again"],
] as const;

interface Drafting {
  readonly model?: string | undefined;
  readonly budget?: number | undefined;
}

interface AuditFlags {
  readonly limit: number;
  readonly search?: string;
  readonly by?: string;
  readonly kind?: readonly EventKind[];
  readonly table?: string;
}

/** Changes the entry, and then the drafts that wait. Gives the exit code. */
async function amend(
  session: Session,
  workspace: Workspace,
  id: string,
  amendment: Amendment,
  { model, budget }: Drafting,
): Promise<number> {
  const { followMemory } = await import("../../app/review/follow-memory.js");
  const { followedRemark } = await import("../../reports/memory-words.js");
  const { affected, ...entry } = await (await uses()).amendMemory(workspace, id, amendment);
  const followed = await followMemory(workspace, affected, { model, budget, ...session.listeners("Drafting again") });
  const { lessons } = await (await uses()).viewMemory(workspace, { all: true });
  if (session.json) session.emit({ ...entry, followed });
  else
    for (const lesson of lessons.filter((own) => own.entry.id === entry.id))
      session.show(lesson, (await reports()).renderLesson);
  for (const { text, step } of followed.map(followedRemark)) session.say(withStep(text, step));
  return followed.some(({ outage }) => outage) ? EXIT.outage : EXIT.ok;
}

export function addMemory(program: Cli): void {
  const memory = program.add("memory", "list, search, edit and retire what was learned from reviewers");
  const listing = "the entries, or those with these words, and how each rule's drafts have fared";
  memory
    .add("list [WORDS...]", listing, { isDefault: true })
    .alias("search")
    .option("--all", "retired entries too")
    .inReview(async (session, workspace, words: string[], { all = false }: { all?: boolean }) => {
      const [search, { renderMemory }] = [words.join(" "), await reports()];
      const view = await (await uses()).viewMemory(workspace, { search, all });
      const entries = view.lessons.map(({ entry, mutes, shaped }) => ({ ...entry, mutes, shaped }));
      if (session.json) session.emit({ entries, figures: view.figures, rules: view.rules });
      else session.show(view, (shown, layout) => renderMemory(shown, search, layout));
    });

  const amending = (usage: string, does: string): Cli =>
    memory.add(usage, `${does}, and draft again what it shaped`).addOption(model()).addOption(budget());
  amending("edit <ID>", "change an entry")
    .option("--reason <TEXT>", "its reason")
    .option("--wording <TEXT>", "what the next draft should say")
    .inReview((session, workspace, id: string, flags: Drafting & { reason?: string; wording?: string }) => {
      const { reason, wording } = flags;
      if ((reason ?? wording) === undefined) throw new InputError("usage", "Give --reason, --wording or both.");
      const amendment = {
        ...(reason !== undefined && { reason: reason.trim() }),
        ...(wording !== undefined && { wording: wording.trim() || null }),
      };
      return amend(session, workspace, id, amendment, flags);
    });
  for (const [name, status, does] of STATUS_CHANGES)
    amending(`${name} <ID>`, does).inReview((session, workspace, id: string, flags: Drafting) =>
      amend(session, workspace, id, { status }, flags),
    );

  program
    .add("audit [ID]", "show who did what, to what and why, newest first")
    .option("--limit <N>", "how many", wholeNumber, 50)
    .option("--search <WORDS>", "only entries with all of these words")
    .option("--by <PERSON>", "only what this person and their tokens did")
    .option("--kind <NAMES>", `only these: ${Object.keys(EVENT_KINDS).join(", ")}`, among(Object.keys(EVENT_KINDS)))
    .option("--table <NAME>", "only entries about this table")
    .inReview(async (session, workspace, id: string | undefined, { limit, search, by, kind, table }: AuditFlags) => {
      const filter = { words: search, person: by, actions: kind?.flatMap((name) => EVENT_KINDS[name]), table };
      const entries = await (await uses()).auditLog(workspace, id, limit, filter);
      const { renderAudit } = await import("../../reports/terminal/audit-report.js");
      const isFiltered = Object.values(filter).some(Boolean);
      session.finishList(entries, renderAudit, isFiltered ? "No entry matches." : "Nothing has happened yet.");
    });
}
