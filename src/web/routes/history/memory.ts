import { amendMemory, viewMemory } from "../../../app/review/memory.js";
import { offers } from "../../../app/review/offers.js";
import { nowPersonal } from "../../../app/review/since-drafted/now-personal.js";
import { unique } from "../../../core/collections.js";
import { InputError } from "../../../core/errors.js";
import { pageHolding, pageOf } from "../../../core/page.js";
import { gapKey } from "../../../core/subject.js";
import { behindMemory } from "../../../healing/behind-memory.js";
import { type Amendment, Memory, type MemoryEntry } from "../../../proposals/memory.js";
import { isOwnText, proposedText } from "../../../proposals/proposal.js";
import { fatesLine, memorySummary } from "../../../reports/memory-words.js";
import { revisionIn } from "../../forms/fields.js";
import { lessonPath } from "../../paths.js";
import {
  each,
  get,
  type MemberVisit,
  post,
  type Reply,
  type Route,
  required,
  startJob,
  submit,
  type View,
} from "../../route.js";
import { jobBehind } from "../jobs.js";

const FOREMOST = 3;

/** What the summary quotes: the standing rules, and then the last word on each gap, since that overrules earlier ones. */
function foremostOf(memory: readonly MemoryEntry[]): MemoryEntry[] {
  const live = memory.filter(({ status }) => status !== "retired");
  const lastWords = unique(live, ({ subject }) => gapKey(subject));
  return unique([...live.filter(({ status }) => status === "standing"), ...lastWords]).slice(0, FOREMOST);
}

/** `shown` is an entry that the page must have, retired or not, wherever in the list it is. */
async function memoryPage(visit: MemberVisit, shown = visit.query.entry, editing = false): Promise<View> {
  const { workspace, query, page } = visit;
  const memory = await new Memory(workspace.store).list();
  const all = Boolean(query.all) || memory.some(({ id, status }) => id === shown && status === "retired");
  const { lessons, figures, rules } = await viewMemory(workspace, { search: query.search, all });
  const place = query.page ? -1 : lessons.findIndex(({ entry }) => entry.id === shown);
  const personal = await nowPersonal(workspace, () => visit.site.catalogOf(workspace));
  const data = {
    lessons: await each(await pageOf(lessons, place < 0 ? page : pageHolding(place)), async (lesson) => {
      const { about, next, mutes } = lesson;
      const isBehind = next !== undefined && behindMemory(next, memory).length > 0;
      const due = isBehind ? next : !mutes && !lesson.nextFate && (next ?? about);
      return { ...lesson, isBehind, mayRedraft: due && (await offers(workspace, due, personal)).redraft };
    }),
    ...{ figures, rules, all, summary: memorySummary(figures), editing: editing && shown },
    ...{ fatesLine, isOwnText, proposedText, lessonPath },
    foremost: foremostOf(memory),
    job: await jobBehind(visit, "follow-memory"),
  };
  return { view: "memory", title: "Memory", data };
}

async function amend(visit: MemberVisit, id: string, amendment: Amendment): Promise<Reply> {
  const { affected, ...entry } = await amendMemory(visit.workspace, id, amendment);
  if (affected.behind.length + affected.freed.length === 0) return { redirect: lessonPath(entry.id) };
  return startJob(visit, { kind: "follow-memory", entry: entry.id, revision: entry.revision, ...affected });
}

export const memoryRoutes: readonly Route[] = [
  get("/memory", "reviewer", (visit) => memoryPage(visit)),
  post("/memory/:id/edit", "reviewer", async (visit) => {
    const { workspace, params, form } = visit;
    const old = await new Memory(workspace.store).get(params.id ?? "");
    const save = (): Promise<Reply> => {
      const reason = required(form, "reason", "An entry needs a reason. To drop it, retire it.");
      const wording = form.wording?.trim() || null;
      return amend(visit, old.id, { reason, wording, shown: revisionIn(form) });
    };
    return submit(visit, () => memoryPage(visit, old.id, true), save);
  }),
  post("/memory/:id/status", "reviewer", (visit) => {
    const status = (["active", "standing", "retired"] as const).find((known) => known === visit.form.status);
    if (!status) throw new InputError("usage", "An entry is active, standing or retired.");
    return amend(visit, visit.params.id ?? "", { status });
  }),
];
