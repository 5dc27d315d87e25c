import type { Kysely } from "../kysely.js";
import type { Tables } from "../tables.js";

// Audit entries gain their target, text and reason, from the rows that they name. Memory entries gain who wrote each of
// their texts, from the audit entries of their edits. The shapes are spelt out here, since a migration may never change.

type Row = Tables["audit"];
type About = Partial<Pick<Row, "target" | "table_name" | "text" | "reason">>;

interface Target {
  table: string;
  column: string | null;
  term?: string | null;
}

interface Entry {
  subject: Target;
  reason: string;
  wording: string | null;
}

const EDITED_FIELD = /(?:^|; )(status|reason|wording): (null|"(?:[^"\\]|\\.)*") to (?:null|"(?:[^"\\]|\\.)*")/gy;

export async function up(untyped: Kysely<unknown>): Promise<void> {
  const db = untyped as Kysely<Tables>;
  for (const name of ["target", "words"])
    await db.schema
      .alterTable("audit")
      .addColumn(name, "text", (column) => column.notNull().defaultTo(""))
      .execute();
  for (const name of ["table_name", "text", "reason"])
    await db.schema.alterTable("audit").addColumn(name, "text").execute();
  for (const { id } of await db.selectFrom("workspaces").select("id").execute()) await upWorkspace(db, id);
}

async function upWorkspace(db: Kysely<Tables>, workspace_id: string): Promise<void> {
  const all = async <T extends "audit" | "memory" | "proposals" | "incidents">(table: T): Promise<Tables[T][]> =>
    db
      .selectFrom<"audit">(table as never)
      .selectAll()
      .where("workspace_id", "=", workspace_id)
      .orderBy("number")
      .execute() as never;
  const save = (table: "memory" | "proposals", id: string, body: object): Promise<unknown> =>
    db
      .updateTable(table)
      .set({ body: JSON.stringify(body) })
      .where((row) => row.and({ workspace_id, id }))
      .execute();
  const events = await all("audit");
  const about = new Map<Row, About>();
  const eventsOf = new Map<string, Row[]>();
  for (const event of events) eventsOf.set(event.subject, [...(eventsOf.get(event.subject) ?? []), event]);

  const whyEdited = new Map<string, string>();
  for (const { id, body } of await all("memory")) {
    const entry = JSON.parse(body);
    const edits = eventsOf.get(id) ?? [];
    const by: Record<string, string> = {};
    // Undoing its edits, the last first, gives what it said at each.
    const then: Entry = { ...entry };
    for (const event of edits.toReversed()) {
      about.set(event, { ...named(then.subject), text: then.wording, reason: then.reason });
      for (const [, field = "", old = ""] of event.detail.matchAll(EDITED_FIELD)) {
        by[field] ??= event.actor;
        Object.assign(then, { [field]: JSON.parse(old) });
      }
    }
    if (entry.kind === "edit") whyEdited.set(entry.proposal, then.reason);
    const reasonBy = by.reason ?? entry.actor;
    const wordingBy = entry.wording === null ? reasonBy : (by.wording ?? entry.actor);
    await save("memory", id, { ...entry, reasonBy, wordingBy, revision: edits.at(-1)?.number ?? 0 });
  }

  for (const { id, number, status, reason, body } of await all("proposals")) {
    const draft = JSON.parse(body);
    const [main] = draft.changes;
    const changed = draft.kind === "healing" && main?.after;
    const text: string = draft.ask?.question ?? draft.wording?.text ?? (changed || draft.reasoning);
    const reasons: Record<string, string | null | undefined> = {
      ...{ rejected: reason, reverting: reason, reverted: reason },
      edited: whyEdited.get(draft.follows),
    };
    for (const event of eventsOf.get(id) ?? [])
      about.set(event, {
        ...named(draft.gap),
        text: text?.slice(0, 2000) || null,
        reason: reasons[event.action] ?? null,
      });
    // It read the memory as that was when it was drafted. One counter numbers the rows of all tables.
    const isOwnText = draft.author !== null && draft.memory.length === 0;
    if (draft.kind === "healing" && !isOwnText && ["pending", "asking"].includes(status))
      await save("proposals", id, { ...draft, recalled: number });
  }

  for (const { id, body } of await all("incidents"))
    for (const event of eventsOf.get(id) ?? [])
      about.set(event, { ...named(JSON.parse(body)), reason: event.action === "dismissed" ? event.detail : null });

  for (const event of events) {
    const { actor, action, subject, detail, number } = event;
    const values = { target: subject, ...about.get(event) };
    const words = [actor, action, subject, ...Object.values(values), detail].join(" ").toLowerCase();
    await db
      .updateTable("audit")
      .set({ ...values, words })
      .where((row) => row.and({ workspace_id, number }))
      .execute();
  }
}

function named({ table, column, term }: Target): About {
  return { target: term ? `"${term}"` : column ? `${table}.${column}` : table, table_name: table };
}
