import { InputError, RefusedError } from "../core/errors.js";
import { newId } from "../core/fingerprint.js";
import { targetName } from "../core/names.js";
import { maskContacts } from "../privacy/contents.js";
import { StoredProposals } from "../proposals/stored-proposals.js";
import { audit } from "../store/audit.js";
import type { Store } from "../store/store.js";
import { type Incident, type IncidentStatus, isLive, type Observed } from "./incident.js";
import { type Notice, Outbox } from "./outbox.js";

/** Takes a resolved incident's notice, in the transaction that resolves it. */
export type OnResolved = (store: Store, notice: Notice) => Promise<void>;

const toOutbox: OnResolved = (store, notice) => new Outbox(store).add(notice);

/** Incidents in the store. One awaits validation for just as long as its proposal is applied. */
export class StoredIncidents {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Those that are open or await validation, oldest first. */
  async live(): Promise<Incident[]> {
    const rows = this.#rows().where("incidents.status", "=", "open").orderBy("incidents.number");
    return (await rows.execute()).map(toIncident);
  }

  /** Newest first. */
  async ended(offset: number, limit: number): Promise<Incident[]> {
    const rows = this.#rows().where("incidents.status", "!=", "open").orderBy("incidents.number", "desc");
    return (await rows.limit(limit).offset(offset).execute()).map(toIncident);
  }

  /** By its id, or by as much of the id's start as only one has. */
  async get(id: string): Promise<Incident> {
    const start = `n-${id.trim().toLowerCase().replace(/^n-/, "")}`;
    const [row, another] = /^n-[0-9a-f]{3,}$/.test(start)
      ? await this.#rows().where("incidents.id", "like", `${start}%`).limit(2).execute()
      : [];
    if (row && !another) return toIncident(row);
    const problem = another ? `More than one incident starts with ${start}.` : `There is no incident ${id}.`;
    throw new InputError("incident_not_found", problem, { command: "incidents list", sentence: "{} lists them." });
  }

  /** Opens, updates and resolves incidents. A result that is no newer than what is known of its check changes no status. */
  record(results: readonly Observed[], actor: string, onResolved = toOutbox): Promise<void> {
    return this.#store.transaction(async (store) => {
      const stored = new StoredIncidents(store);
      const all = (await stored.#rows().orderBy("incidents.number").execute()).map(toIncident);
      const latest = new Map(all.map((incident) => [incident.failure.key, incident]));
      for (const result of results) {
        const known = latest.get(result.key);
        const going = known?.passedAt === null ? known : undefined;
        const isStale = known && result.at <= (known.passedAt ?? known.failure.at);
        if (result.outcome === "error" || (isStale && !(going && showsFileAnew(going.failure, result)))) continue;
        if (result.outcome === "pass") await (going && stored.#passed(going, result, actor, onResolved));
        else if (!going) latest.set(result.key, await stored.#open(result, actor));
        else await stored.update(going.id, { ...namesOf(result), failure: result, inspection: null });
      }
    });
  }

  dismiss(id: string, said: string, actor: string): Promise<Incident> {
    const reason = maskContacts(said.trim());
    if (reason === "") throw new InputError("usage", "Dismissing an incident needs a reason.");
    return this.#store.transaction(async (store) => {
      const stored = new StoredIncidents(store);
      const incident = await stored.get(id);
      if (!isLive(incident)) throw new RefusedError("incident_ended", `${incident.id} is already ${incident.status}.`);
      return stored.#end(incident, { status: "dismissed", reason }, reason, actor);
    });
  }

  update(id: string, fields: Partial<Incident>): Promise<Incident> {
    return this.#store.transaction(async (store) => {
      const incident = { ...(await new StoredIncidents(store).get(id)), ...fields };
      const status = isLive(incident) ? "open" : incident.status;
      await store.update(
        "incidents",
        { id },
        { status, proposal_id: incident.proposal, body: JSON.stringify(incident) },
      );
      return new StoredIncidents(store).get(id);
    });
  }

  async #open(failure: Observed, actor: string): Promise<Incident> {
    const store = this.#store;
    const incident: Incident = {
      id: newId("n"),
      ...namesOf(failure),
      ...{ status: "open", proposal: null, problem: null, openedAt: failure.at, failure },
      ...{ stillFailing: false, passedAt: null, reason: null, inspection: null },
    };
    const row = { id: incident.id, check_key: failure.key, status: "open", body: JSON.stringify(incident) };
    await store.insert("incidents", [{ ...row, number: await store.takeNumbers(1) }]);
    const detail = `${incident.check} on ${targetName(failure)}`;
    await audit(store, { ...about(incident), actor, action: "opened", detail });
    return incident;
  }

  async #passed(incident: Incident, result: Observed, actor: string, onResolved: OnResolved): Promise<unknown> {
    const { at: passedAt, definition, source, name } = result;
    if (!isLive(incident)) return this.update(incident.id, { passedAt });
    // A check that was loosened until it passed shows nothing about the data.
    const reason = "The check was changed, and passes in its new form.";
    if (definition !== incident.failure.definition)
      return this.#end(incident, { status: "dismissed", passedAt, reason }, reason, actor);
    const detail = `${name} passed at ${passedAt} (${source})`;
    await onResolved(this.#store, {
      id: `${incident.id}-resolved`,
      event: "incident_resolved",
      text: `The incident on ${targetName(incident)} is resolved: ${detail}.`,
      ...{ at: passedAt, table: incident.table, incidents: [incident.id], proposal: incident.proposal, files: [] },
      owners: incident.inspection?.dataset?.owners ?? [],
    });
    return this.#end(incident, { status: "resolved", passedAt }, detail, actor);
  }

  async #end(
    incident: Incident,
    fields: Partial<Incident> & { status: "resolved" | "dismissed" },
    detail: string,
    actor: string,
  ): Promise<Incident> {
    const { id, proposal } = incident;
    await audit(this.#store, { ...about(incident), actor, action: fields.status, reason: fields.reason, detail });
    const ended = `Its incident on ${targetName(incident)}, ${id}, was ${fields.status}`;
    if (proposal)
      await new StoredProposals(this.#store).move({ id: proposal, status: "pending" }, "superseded", {
        actor,
        decision: { reason: `${ended}: ${detail}` },
      });
    return this.update(id, fields);
  }

  #rows() {
    const { db, workspaceId } = this.#store;
    return db
      .selectFrom("incidents")
      .leftJoin("proposals", (join) =>
        join
          .onRef("proposals.workspace_id", "=", "incidents.workspace_id")
          .onRef("proposals.id", "=", "incidents.proposal_id"),
      )
      .select(["incidents.body", "incidents.status", "proposals.status as repair", "proposals.decided_at"])
      .where("incidents.workspace_id", "=", workspaceId);
  }
}

/** The same failure, with its model's file read for the first time or edited since. A patch has to fit that. */
function showsFileAnew({ at, dbt }: Observed, result: Observed): boolean {
  const [known, now] = [dbt?.model, result.dbt?.model];
  return result.at === at && now?.exact !== false && (known?.exact !== now?.exact || known?.text !== now?.text);
}

function namesOf({ table, column, demand }: Observed): Pick<Incident, "table" | "column" | "check"> {
  return { table, column, check: demand.kind };
}

function about(incident: Incident): { subject: string; target: string; table: string } {
  return { subject: incident.id, target: targetName(incident), table: incident.table };
}

function toIncident(row: { body: string; status: string; repair: string | null; decided_at: string | null }): Incident {
  const incident: Incident = JSON.parse(row.body);
  const awaits = row.status === "open" && row.repair === "applied";
  return {
    ...incident,
    status: awaits ? "awaiting_validation" : (row.status as IncidentStatus),
    stillFailing: awaits && incident.failure.at > (row.decided_at ?? ""),
  };
}
