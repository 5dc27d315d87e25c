import type { Workspace } from "../../app/project/workspace.js";
import { InputError } from "../../core/errors.js";
import type { Amendment } from "../../proposals/memory.js";
import { wholeNumber } from "../arguments.js";
import type { Cli } from "../command.js";
import type { Session } from "../session.js";

const uses = () => import("../../app/review/memory.js");
const reports = () => import("../../reports/terminal/memory-report.js");

const STATUS_CHANGES = [
  ["retire", "retired", "stop an entry from shaping drafts"],
  ["promote", "standing", "make an entry a standing rule for every draft"],
  ["restore", "active", "make a retired entry or a standing rule an ordinary entry again"],
] as const;

async function amend(session: Session, workspace: Workspace, id: string, amendment: Amendment): Promise<void> {
  session.finish(await (await uses()).amendMemory(workspace, id, amendment), (await reports()).renderEntry);
}

export function addMemory(program: Cli): void {
  const memory = program.add("memory", "list, search, edit and retire what was learned from reviewers");
  const listing = "the entries, or those with these words, and how each rule's drafts have fared";
  memory
    .add("list [WORDS...]", listing, { isDefault: true })
    .alias("search")
    .option("--all", "retired entries too")
    .inProject(async (session, workspace, words: string[], { all = false }: { all?: boolean }) => {
      const [search, { renderMemory }] = [words.join(" "), await reports()];
      const view = await (await uses()).viewMemory(workspace, { search, all });
      session.finish(view, ({ entries, rules }, layout) => renderMemory(entries, rules, search, layout));
    });

  memory
    .add("edit <ID>", "change an entry")
    .option("--reason <TEXT>", "its reason")
    .option("--wording <TEXT>", "what the next draft should say")
    .inProject((session, workspace, id: string, { reason, wording }: { reason?: string; wording?: string }) => {
      if ((reason ?? wording) === undefined) throw new InputError("usage", "Give --reason, --wording or both.");
      return amend(session, workspace, id, {
        ...(reason !== undefined && { reason: reason.trim() }),
        ...(wording !== undefined && { wording: wording.trim() || null }),
      });
    });
  for (const [name, status, does] of STATUS_CHANGES)
    memory.add(`${name} <ID>`, does).inProject((session, own, id: string) => amend(session, own, id, { status }));

  program
    .add("audit [ID]", "show who did what and when, newest first")
    .option("--limit <N>", "how many", wholeNumber, 50)
    .inProject(async (session, workspace, id: string | undefined, { limit }: { limit: number }) => {
      const entries = await (await uses()).auditLog(workspace, id, limit);
      session.finishList(entries, (await reports()).renderAudit, "Nothing has been drafted or decided yet.");
    });
}
