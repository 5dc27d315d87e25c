import { readPage } from "../../../core/page.js";
import { furtherDetail, KIND_NAMES } from "../../../reports/audit-words.js";
import { auditChoices, readAudit } from "../../../store/audit.js";
import { EVENT_KINDS, type EventKind } from "../../../store/audit-events.js";
import { lessonPath } from "../../paths.js";
import { each, get, type MemberVisit, type Route, type View } from "../../route.js";

const ID = /\b([pmn]-[0-9a-f]{10})\b/;

function pathOf(id: string): string | undefined {
  if (!ID.test(id)) return undefined;
  return id.startsWith("m-") ? lessonPath(id) : `/${id.startsWith("n-") ? "incidents" : "review"}/${id}`;
}

async function auditPage({ workspace: { store }, visitor, query, page }: MemberVisit): Promise<View> {
  // The settings are the owner's alone, and so is what they were.
  const kinds = (Object.keys(EVENT_KINDS) as EventKind[]).filter(
    (kind) => kind !== "connections" || visitor.membership.role === "owner",
  );
  const chosen = kinds.filter((kind) => kind === (query.kind || kind));
  const [words, person, table] = [query.search, query.person, query.table];
  const filter = { words, person, table, actions: chosen.flatMap((kind) => EVENT_KINDS[kind]) };
  const entries = await readPage(page, (offset, limit) => readAudit(store, filter, limit, offset));
  const { people, tables } = await auditChoices(store);
  const options = (any: string, known: readonly string[], typed: string | undefined): string[][] => [
    ["", any],
    ...[...known, ...(typed && !known.includes(typed) ? [typed] : [])].map((name) => [name, name]),
  ];
  const data = {
    events: await each(entries, (entry) => ({
      ...entry,
      href: pathOf(entry.subject),
      pieces: furtherDetail(entry)
        .split(ID)
        .filter(Boolean)
        .map((text) => ({ text, href: pathOf(text) })),
    })),
    isFiltered: Boolean(words || person || table || query.kind),
    people: options("Anyone", people, person),
    tables: options("Any table", tables, table),
    kinds: [["", "Every kind"], ...kinds.map((kind) => [kind, KIND_NAMES[kind]])],
  };
  return { view: "audit", title: "Audit log", data, values: query };
}

export const auditRoutes: readonly Route[] = [get("/audit", "reviewer", auditPage)];
