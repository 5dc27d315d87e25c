import { amendMemory, viewMemory } from "../../app/review/memory.js";
import { groupBy } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { pageOf, readPage } from "../../core/page.js";
import { gapKey } from "../../core/subject.js";
import { readAudit } from "../../proposals/audit.js";
import { Memory } from "../../proposals/memory.js";
import { mutes } from "../../proposals/recall.js";
import { get, type MemberVisit, post, type Reply, type Route, required, submit, type View } from "../route.js";

async function memoryPage({ workspace, query, page }: MemberVisit, editing?: string): Promise<View> {
  const { entries, rules } = await viewMemory(workspace, { search: query.search, all: Boolean(query.all) });
  const drafts = groupBy(await workspace.proposals.list(), ({ gap }) => gapKey(gap));
  const groups = [...groupBy(entries, ({ subject }) => gapKey(subject))].map(([key, same]) => ({
    subject: same[0].subject,
    entries: same.map((entry, i) => {
      const own = drafts.get(key) ?? [];
      const place = (id: string | undefined): number => own.findIndex((proposal) => proposal.id === id);
      // Up to the draft that the next entry is about.
      const followers = own.slice(place(entry.proposal) + 1, i > 0 ? place(same[i - 1]?.proposal) + 1 : undefined);
      return { ...entry, mutes: mutes(entry), followers };
    }),
  }));
  return { view: "memory", title: "Memory", data: { groups: await pageOf(groups, page), rules, editing } };
}

export const memoryRoutes: readonly Route[] = [
  get("/memory", "reviewer", memoryPage),
  post("/memory/:id/edit", "reviewer", async (visit) => {
    const { workspace, params, form } = visit;
    const { id } = await new Memory(workspace.store).get(params.id ?? "");
    const amend = async (): Promise<Reply> => {
      const reason = required(form, "reason", "An entry needs a reason. To drop it, retire it.");
      await amendMemory(workspace, id, { reason, wording: form.wording?.trim() || null });
      return { redirect: `/memory#${id}` };
    };
    return submit(visit, () => memoryPage(visit, id), amend);
  }),
  post("/memory/:id/status", "reviewer", async ({ workspace, params, form }) => {
    const status = (["active", "standing", "retired"] as const).find((known) => known === form.status);
    if (!status) throw new InputError("usage", "An entry is active, standing or retired.");
    const { id } = await amendMemory(workspace, params.id ?? "", { status });
    return { redirect: `/memory${status === "retired" ? "?all=1" : ""}#${id}` };
  }),
  get("/audit", "reviewer", async ({ workspace, page }) => ({
    view: "audit",
    title: "Audit log",
    data: { events: await readPage(page, (offset, limit) => readAudit(workspace.store, undefined, limit, offset)) },
  })),
];
