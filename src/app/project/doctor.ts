import { z } from "zod";
import type { Catalog } from "../../catalog/catalog.js";
import { DataHubCatalog } from "../../catalog/datahub/datahub-catalog.js";
import { VIEW_ADVICE } from "../../catalog/datahub/read/doubts.js";
import { planRoundTrip } from "../../catalog/datahub/write/round-trip.js";
import { changeOf, factKey } from "../../catalog/facts.js";
import { groupBy } from "../../core/collections.js";
import { InputError, MetamendError } from "../../core/errors.js";
import { targetName } from "../../core/names.js";
import { count, list } from "../../core/prose.js";
import { DIALECT_NAMES } from "../../core/schema.js";
import { Privacy } from "../../privacy/privacy.js";
import type { Standing } from "../../privacy/standing.js";
import { roundTrip } from "../../proposals/round-trip.js";
import { modelSpec, workspaceModel } from "../agents/open-agent.js";
import { describeDrift, findDrift } from "../catalog/drift.js";
import { readFilledCatalog } from "../catalog/fill-catalog.js";
import type { Workspace } from "./workspace.js";

export interface Check {
  readonly name: string;
  readonly status: "ok" | "warn" | "fail" | "skipped";
  readonly message: string;
  /** What to do about a warning or a failure. */
  readonly next: string | null;
}

export type Outcome = Pick<Check, "status" | "message"> & { readonly next?: string };

const ok = (message: string): Outcome => ({ status: "ok", message });
const skipped = (message: string): Outcome => ({ status: "skipped", message });

/** Checks each connection. One that fails does not stop the others; `errors` has what the failures threw. `ready` needs every check to pass, and on DataHub a round trip among them. */
export async function diagnoseSetup(
  workspace: Workspace,
  scratchUrn: string | undefined,
  onCheck: (check: Check) => void,
): Promise<{ checks: Check[]; errors: MetamendError[]; ready: boolean }> {
  const { catalog, settings } = workspace;
  if (scratchUrn !== undefined && !settings.datahub)
    throw new InputError("usage", "--round-trip is for a project whose catalog is DataHub.");
  const checks: Check[] = [];
  const errors: MetamendError[] = [];
  const check = async (name: string, onFailure: string, work: () => Promise<Outcome>): Promise<boolean> => {
    const { next = null, ...outcome } = await work().catch((error: unknown): Outcome => {
      if (!(error instanceof MetamendError)) throw error;
      errors.push(error);
      return { status: "fail", message: error.message, next: onFailure };
    });
    checks.push({ name, ...outcome, next });
    onCheck({ name, ...outcome, next });
    return outcome.status === "ok" || outcome.status === "warn";
  };

  const connected = await check("warehouse", 'Check "warehouse" in metamend.yaml, and that it is up.', () =>
    checkWarehouse(workspace),
  );
  let read: Catalog | undefined;
  const catalogAdvice = settings.datahub
    ? withViews(workspace, "Check DATAHUB_GMS_TOKEN, the datahub settings in metamend.yaml, and that DataHub is up.")
    : 'Run "metamend catalog sync".';
  await check("catalog", catalogAdvice, async () => {
    read = await readFilledCatalog(workspace);
    const message = `${catalog.label}: ${count(read.tables.length, "table")}, ${count(read.terms.length, "term")}, ${count(read.documents.length, "document")}.`;
    const doubts = catalog instanceof DataHubCatalog ? await catalog.doubts() : [];
    if (doubts.length === 0) return ok(message);
    return {
      status: "warn",
      message: [message, ...doubts.map(({ problem }) => problem)].join(" "),
      next: doubts.map(({ next }) => next).join(" "),
    };
  });
  await check("write access", "Until then, runs and drafts work and approvals do not.", async () =>
    read ? checkWriting(workspace) : skipped("The catalog could not be read."),
  );
  await check("match", 'Run "metamend doctor" again.', async () =>
    connected && read ? checkMatch(workspace, read) : skipped("It needs both the warehouse and the catalog."),
  );
  await check("privacy", 'Run "metamend doctor" again.', async () =>
    connected && read ? checkPrivacy(workspace, read) : skipped("It needs both the warehouse and the catalog."),
  );
  if (scratchUrn !== undefined && catalog instanceof DataHubCatalog) {
    await check(
      "round trip",
      "Check that the token's user may edit descriptions and create documents, and look at the dataset in DataHub.",
      async () => {
        const steps = await planRoundTrip(scratchUrn, catalog);
        await roundTrip(catalog, steps, workspace.place.actor);
        const texts = steps.filter(({ write }) => write.kind === "description");
        const leftover = "No tool deletes a document, so that one stays and says only that it is withdrawn.";
        return ok(
          `Wrote ${count(texts.length, "description")} and a document, read them back and reverted them. ${leftover}`,
        );
      },
    );
  }
  await check("model", 'Check "model" in metamend.yaml, its key and its URL.', () => checkModel(workspace));
  // Only a write shows what DataHub lets a token do.
  const tried = !settings.datahub || scratchUrn !== undefined;
  return { checks, errors, ready: tried && checks.every(({ status }) => status !== "fail") };
}

/** Only a server that Metamend starts is known to search without a View. */
function withViews({ settings }: Workspace, advice: string): string {
  return settings.datahub?.mcp === undefined ? advice : `${advice} ${VIEW_ADVICE}`;
}

export async function checkWarehouse(workspace: Workspace): Promise<Outcome> {
  if (workspace.settings.warehouse === undefined) return skipped("This project has no warehouse.");
  const warehouse = await workspace.warehouse();
  const { tables } = await warehouse.schema();
  const message = `${DIALECT_NAMES[warehouse.dialect]}, ${count(tables.length, "table")}.`;
  if (tables.length === 0)
    return { status: "fail", message, next: "Check the account's grants, and scope in metamend.yaml." };
  const access = await warehouse.writeAccess();
  if (access === null) return ok(message);
  const next =
    "Metamend only reads, but an agent writes the SQL and only grants are a true boundary. Use an account with SELECT alone.";
  return { status: "warn", message: `${message} The account can write: ${access}.`, next };
}

export async function checkWriting({ catalog, store, settings }: Workspace): Promise<Outcome> {
  if (!settings.datahub) return store.transaction(async () => ok("The store can be written."));
  const kinds = ["description", "term-link", "owner", "tag", "document"] as const;
  await catalog.checkWritable(kinds.map((kind) => changeOf(factKey(kind, {}), null, "")));
  return ok("The server offers the tools that write. Only --round-trip shows whether the token may use them.");
}

export async function checkMatch(workspace: Workspace, catalog: Catalog): Promise<Outcome> {
  const drift = await findDrift(workspace, catalog);
  const found = describeDrift(drift);
  if (!found) return ok(`Both have the same ${count(drift.matched, "table")} and their columns.`);
  const ingest =
    drift.matched > 0 ? "Run DataHub's ingestion again, or narrow scope" : "Check datahub.database and datahub.schema";
  const next = workspace.settings.datahub
    ? withViews(workspace, `${ingest} in metamend.yaml.`)
    : 'Run "metamend catalog sync".';
  return {
    status: drift.matched > 0 ? "warn" : "fail",
    message: `${count(drift.matched, "table")} in both. ${found}`,
    next,
  };
}

async function checkPrivacy(workspace: Workspace, catalog: Catalog): Promise<Outcome> {
  const privacy = await Privacy.on(await workspace.warehouse(), catalog, workspace.settings.privacy);
  const columns = catalog.tables.flatMap(({ name: table, columns }) =>
    columns.map(({ name: column }) => ({ table, column })),
  );
  const byStanding = groupBy(columns, ({ table, column }) => privacy.standing(table, column));
  const named = (standing: Standing): string => {
    const names = byStanding.get(standing)?.map(targetName) ?? [];
    return `${count(names.length, "column")}${names.length > 0 ? `, such as ${list(names.slice(0, 3))}` : ""}`;
  };
  const message = `Personal: ${named("personal")}.`;
  if (!byStanding.has("untold")) return ok(message);
  return {
    status: "warn",
    message: `${message} Withheld, since nothing tells whether they are: ${named("untold")}.`,
    next: "The referee cannot look at their values. List those that are not personal under privacy.except in metamend.yaml.",
  };
}

export async function checkModel(workspace: Workspace): Promise<Outcome> {
  const model = await workspaceModel(workspace, modelSpec(workspace, undefined));
  if (!model) return skipped("There is none, so the baseline agent answers and drafts come from the evidence alone.");
  const shape = z.object({ ready: z.boolean() });
  // Any reply shows that it is reachable, and that the key works.
  const request = {
    system: "This is a check of the connection.",
    user: "Are you ready?",
    shape,
    accept: shape,
    salvage: () => ({ ready: true }),
  };
  const { version } = await model.ask(request);
  return ok(`${model.label} answered${version ? ` as ${version}` : ""}.`);
}
