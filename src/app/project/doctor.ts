import { z } from "zod";
import type { Catalog, CatalogWriter } from "../../catalog/catalog.js";
import { changeOf, factKey } from "../../catalog/facts.js";
import { groupBy } from "../../core/collections.js";
import { InputError, MetamendError } from "../../core/errors.js";
import { targetName } from "../../core/names.js";
import { count, list } from "../../core/prose.js";
import type { Standing } from "../../privacy/personal-columns.js";
import { Privacy } from "../../privacy/privacy.js";
import { roundTrip } from "../../proposals/round-trip.js";
import { DIALECTS } from "../../sql/dialects/index.js";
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

const SYNC = 'Run "metamend catalog sync".';

const ok = (message: string): Outcome => ({ status: "ok", message });
const warn = (message: string, next: string): Outcome => ({ status: "warn", message, next });
const skipped = (message: string): Outcome => ({ status: "skipped", message });

/** Checks each connection. One that fails does not stop the others; `errors` has what the failures threw. `ready` needs every check to pass, and on DataHub a round trip among them. */
export async function diagnoseSetup(
  workspace: Workspace,
  scratchUrn: string | undefined,
  onCheck: (check: Check) => void,
): Promise<{ checks: Check[]; errors: MetamendError[]; ready: boolean }> {
  const { catalog } = workspace;
  if (scratchUrn !== undefined && !catalog.planRoundTrip)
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
  await check("catalog", catalog.advice?.unreadable ?? SYNC, async () => {
    read = await readFilledCatalog(workspace);
    const message = `${catalog.label}: ${count(read.tables.length, "table")}, ${count(read.terms.length, "term")}, ${count(read.documents.length, "document")}.`;
    const doubts = (await catalog.doubts?.()) ?? [];
    if (doubts.length === 0) return ok(message);
    return warn([message, ...doubts.map(({ problem }) => problem)].join(" "), doubts.map(({ next }) => next).join(" "));
  });
  await check("write access", "Until then, runs and drafts work and approvals do not.", async () =>
    read ? checkWriting(workspace) : skipped("The catalog could not be read."),
  );
  for (const [name, work] of Object.entries({ match: checkMatch, privacy: checkPrivacy }))
    await check(name, 'Run "metamend doctor" again.', async () =>
      connected && read ? work(workspace, read) : skipped("It needs both the warehouse and the catalog."),
    );
  const mayEdit =
    "Check that the token's user may edit descriptions and create documents, and look at the dataset in DataHub.";
  if (scratchUrn !== undefined)
    await check("round trip", mayEdit, () => checkRoundTrip(catalog, scratchUrn, workspace.place.actor));
  await check("model", 'Check "model" in metamend.yaml, its key and its URL.', () => checkModel(workspace));
  // Only a write shows what DataHub lets a token do.
  const tried = !catalog.planRoundTrip || scratchUrn !== undefined;
  return { checks, errors, ready: tried && checks.every(({ status }) => status !== "fail") };
}

async function checkRoundTrip(catalog: CatalogWriter, urn: string, actor: string): Promise<Outcome> {
  const steps = (await catalog.planRoundTrip?.(urn)) ?? [];
  await roundTrip(catalog, steps, actor);
  const texts = steps.filter(({ write }) => write.kind === "description");
  const leftover = "No tool deletes a document, so that one stays and says only that it is withdrawn.";
  return ok(
    `Wrote ${count(texts.length, "description")} and a document, read them back and reverted them. ${leftover}`,
  );
}

export async function checkWarehouse(workspace: Workspace): Promise<Outcome> {
  if (workspace.settings.warehouse === undefined) return skipped("This project has no warehouse.");
  const warehouse = await workspace.warehouse();
  const { tables } = await warehouse.schema();
  const message = `${DIALECTS[warehouse.dialect].title}, ${count(tables.length, "table")}.`;
  if (tables.length === 0)
    return { status: "fail", message, next: "Check the account's grants, and scope in metamend.yaml." };
  const access = await warehouse.writeAccess();
  if (access === null) return ok(message);
  const next =
    "Metamend only reads, but an agent writes the SQL and only grants are a true boundary. Use an account with SELECT alone.";
  return warn(`${message} The account can write: ${access}.`, next);
}

export async function checkWriting({ catalog, store }: Workspace): Promise<Outcome> {
  if (!catalog.planRoundTrip) return store.transaction(async () => ok("The store can be written."));
  const kinds = ["description", "term-link", "owner", "tag", "document"] as const;
  await catalog.checkWritable(kinds.map((kind) => changeOf(factKey(kind, {}), null, "")));
  return ok("The server offers the tools that write. Only --round-trip shows whether the token may use them.");
}

export async function checkMatch(workspace: Workspace, catalog: Catalog): Promise<Outcome> {
  const drift = await findDrift(await workspace.warehouse(), catalog);
  const found = describeDrift(drift);
  if (!found) return ok(`Both have the same ${count(drift.matched, "table")} and their columns.`);
  const { advice } = workspace.catalog;
  const message = `${count(drift.matched, "table")} in both. ${found}`;
  if (drift.matched > 0) return warn(message, advice?.drifted ?? SYNC);
  return { status: "fail", message, next: advice?.unmatched ?? SYNC };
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
  const next =
    "The referee cannot look at their values. List those that are not personal under privacy.except in metamend.yaml.";
  return warn(`${message} Withheld, since nothing tells whether they are: ${named("untold")}.`, next);
}

export async function checkModel(workspace: Workspace): Promise<Outcome> {
  const model = await workspaceModel(workspace, modelSpec(workspace, undefined));
  if (!model) return skipped("There is none, so the baseline agent answers and drafts come from the evidence alone.");
  const shape = z.object({ ready: z.boolean() });
  // Any reply shows that it is reachable, and that the key works.
  const prompt = { system: "This is a check of the connection.", user: "Are you ready?" };
  const { version } = await model.ask({ ...prompt, shape, accept: shape, salvage: () => ({ ready: true }) });
  return ok(`${model.label} answered${version ? ` as ${version}` : ""}.`);
}
