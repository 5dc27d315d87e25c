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
  ["restore", "active", "make a retired or promoted entry ordinary again"],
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
  const listing = "list what was learned from reviewers";
  memory
    .add("list", listing, { isDefault: true })
    .argument("[WORDS...]", "list only the entries that have these words")
    .alias("search")
    .option("--all", "list retired entries too")
    .inReview(async (session, workspace, words: string[], { all = false }: { all?: boolean }) => {
      const [search, { renderMemory }] = [words.join(" "), await reports()];
      const view = await (await uses()).viewMemory(workspace, { search, all });
      const entries = view.lessons.map(({ entry, mutes, shaped }) => ({ ...entry, mutes, shaped }));
      if (session.json) session.emit({ entries, figures: view.figures, rules: view.rules });
      else session.show(view, (shown, layout) => renderMemory(shown, search, layout));
    });

  const amending = (name: string, does: string): Cli =>
    memory
      .add(name, `${does}, and draft again what it shaped`)
      .summary(does)
      .argument("<ID>", "the entry's id, as memory list shows it")
      .addOption(model())
      .addOption(budget());
  amending("edit", "change an entry")
    .option("--reason <TEXT>", "give the entry this reason")
    .option("--wording <TEXT>", "give the words that the next draft should use")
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
    amending(name, does).inReview((session, workspace, id: string, flags: Drafting) =>
      amend(session, workspace, id, { status }, flags),
    );

  program
    .add("audit", "show who did what, to what and why, newest first")
    .argument("[ID]", "show only the events of what has this id, such as a proposal")
    .option("--limit <N>", "show this many events", wholeNumber, 50)
    .option("--search <WORDS>", "show only events with all of these words")
    .option("--by <PERSON>", "show only what this person and their tokens did")
    .option(
      "--kind <NAMES>",
      `show only these kinds of event: ${Object.keys(EVENT_KINDS).join(", ")}`,
      among(Object.keys(EVENT_KINDS)),
    )
    .option("--table <NAME>", "show only events about this table")
    .inReview(async (session, workspace, id: string | undefined, { limit, search, by, kind, table }: AuditFlags) => {
      const filter = { words: search, person: by, actions: kind?.flatMap((name) => EVENT_KINDS[name]), table };
      const entries = await (await uses()).auditLog(workspace, id, limit, filter);
      const { renderAudit } = await import("../../reports/terminal/audit-report.js");
      const isFiltered = Object.values(filter).some(Boolean);
      session.finishList(entries, renderAudit, isFiltered ? "No entry matches." : "Nothing has happened yet.");
    });
}
