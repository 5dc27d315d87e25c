import type { Catalog, CatalogWriter } from "../../catalog/catalog.js";
import { groupBy } from "../../core/collections.js";
import { InputError, MetamendError, withStep } from "../../core/errors.js";
import { targetName } from "../../core/names.js";
import { count, list } from "../../core/prose.js";
import type { Standing } from "../../privacy/personal-columns.js";
import { Privacy } from "../../privacy/privacy.js";
import { roundTrip } from "../../proposals/round-trip.js";
import { chooseAgent, isOutside } from "../agents/open-agent.js";
import { readFilledCatalog } from "../catalog/fill-catalog.js";
import { checkAgent, checkModel } from "../connections/check-answers.js";
import { checkContents, checkMatch, checkWriting, SYNC } from "../connections/check-catalog.js";
import { checkWarehouse } from "../connections/check-warehouse.js";
import { type Checked, fail, ok, skipped, warn } from "../connections/checked.js";
import { nowPersonal } from "../review/since-drafted/now-personal.js";
import { revertCautions } from "../review/view-proposal.js";
import { copiesNote } from "./open-privacy.js";
import type { Workspace } from "./workspace.js";

export interface Check {
  readonly name: string;
  readonly status: Checked["status"];
  readonly message: string;
  /** What to do about a warning or a failure. */
  readonly next: string | null;
}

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
  const check = async (name: string, onFailure: string, work: () => Promise<Checked>): Promise<boolean> => {
    const { status, message, step } = await work().catch((error: unknown): Checked => {
      if (!(error instanceof MetamendError)) throw error;
      errors.push(error);
      return fail(error.problem, error.step ?? { sentence: "" });
    });
    const advises = status === "warn" || status === "fail";
    // The advice gets a line of its own, and a driver's words stay with the cause.
    const next = advises ? withStep("", step && { ...step, detail: undefined }) || onFailure : null;
    const said = withStep(message, advises ? { sentence: "", detail: step?.detail } : step);
    checks.push({ name, status, message: said, next });
    onCheck({ name, status, message: said, next });
    return status === "ok" || status === "warn";
  };

  const connected = await check("warehouse", 'Check "warehouse" in metamend.yaml, and that it is up.', () =>
    checkWarehouse(workspace),
  );
  let read: Catalog | undefined;
  await check("catalog", withStep("", catalog.advice?.unreadable ?? SYNC), async () => {
    read = await readFilledCatalog(workspace);
    return checkContents(workspace, read);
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
  if (isOutside(chooseAgent(workspace, {})))
    await check("agent", 'Check "agent" in metamend.yaml, and that it is up.', () => checkAgent(workspace));
  // Only a write shows what DataHub lets a token do.
  const tried = !catalog.planRoundTrip || scratchUrn !== undefined;
  return { checks, errors, ready: tried && checks.every(({ status }) => status !== "fail") };
}

async function checkRoundTrip(catalog: CatalogWriter, urn: string, actor: string): Promise<Checked> {
  const steps = (await catalog.planRoundTrip?.(urn)) ?? [];
  await roundTrip(catalog, steps, actor);
  const texts = steps.filter(({ write }) => write.kind === "description");
  const leftover = "No tool deletes a document, so that one stays and says only that it is withdrawn.";
  return ok(
    `Wrote ${count(texts.length, "description")} and a document, read them back and reverted them. ${leftover}`,
  );
}

async function checkPrivacy(workspace: Workspace, catalog: Catalog): Promise<Checked> {
  const privacy = await Privacy.on(await workspace.warehouse(), catalog, workspace.settings.privacy);
  const columns = catalog.tables.flatMap(({ name: table, columns }) =>
    columns.map(({ name: column }) => ({ table, column })),
  );
  const byStanding = groupBy(columns, ({ table, column }) => privacy.standing(table, column));
  const named = (standing: Standing): string => {
    const names = byStanding.get(standing)?.map(targetName) ?? [];
    return `${count(names.length, "column")}${names.length > 0 ? `, such as ${list(names.slice(0, 3))}` : ""}`;
  };
  const message = [`Personal: ${named("personal")}.`, ...copiesNote(workspace, catalog)].join(" ");
  const personal = await nowPersonal(workspace, async () => catalog);
  const [written] = revertCautions(await workspace.proposals.list(["applied"]), personal);
  if (written)
    return warn(`${message} ${written.text}`, { command: `revert ${written.revert}`, sentence: "{} takes them out." });
  if (!byStanding.has("untold")) return ok(message);
  const next =
    "The referee cannot look at their values. List those that are not personal under privacy.except in metamend.yaml.";
  return warn(`${message} Withheld, since nothing tells whether they are: ${named("untold")}.`, { sentence: next });
}
