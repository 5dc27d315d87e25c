import { readFilledCatalog } from "../../app/catalog/fill-catalog.js";
import { checkAgent, checkModel } from "../../app/connections/check-answers.js";
import { checkContents, checkMatch, checkWriting } from "../../app/connections/check-catalog.js";
import { checkWarehouse } from "../../app/connections/check-warehouse.js";
import type { Checked } from "../../app/connections/checked.js";
import { noWarehouse, type Workspace } from "../../app/project/workspace.js";
import type { Catalog } from "../../catalog/catalog.js";
import { followedBy, forAnyone, Halted, MetamendError, type Remark } from "../../core/errors.js";

export const CONNECTIONS = ["warehouse", "model", "datahub", "agent"] as const;
export type Connection = (typeof CONNECTIONS)[number];

const TONES = { ok: "good", skipped: "good", warn: "warn", fail: "bad" } as const;

function remarkOn({ status, message, step }: Checked): Remark {
  return { tone: TONES[status], text: message, step };
}

/** Any error that a user should see, as one result among others. */
export function failure(error: unknown): Remark {
  if (error instanceof MetamendError && !(error instanceof Halted))
    return { tone: "bad", text: error.problem, step: error.step };
  throw error;
}

/** Says what it found. Throws where the connection cannot be reached at all. */
export async function testConnection(workspace: Workspace, which: Connection): Promise<Remark[]> {
  if (which === "model") return [remarkOn(await checkModel(workspace))];
  if (which === "agent") return [remarkOn(await checkAgent(workspace))];
  return which === "datahub" ? testDataHub(workspace) : testWarehouse(workspace);
}

/** One that opened and has nothing to read lacks a grant, and no correction here, so that is a warning. */
export function warehouseRemark(checked: Checked): Remark {
  const { status, message } = checked;
  if (status === "skipped") return { tone: "warn", text: message, step: noWarehouse().step };
  return { ...remarkOn(checked), ...(status === "fail" && { tone: "warn" }) };
}

async function testWarehouse(workspace: Workspace): Promise<Remark[]> {
  const checked = await checkWarehouse(workspace);
  const works = checked.status === "ok" || checked.status === "warn";
  return [warehouseRemark(checked), ...(works ? await driftOf(workspace) : [])];
}

/** Nothing, where the catalog has just the warehouse's tables. */
export async function driftOf(workspace: Workspace): Promise<Remark[]> {
  const match = await workspace.catalog
    .read()
    .then((catalog) => checkMatch(workspace, catalog))
    .then(remarkOn, failure);
  return match.tone === "good" ? [] : [{ ...match, tone: "warn", text: `Held against the catalog: ${match.text}` }];
}

async function testDataHub(workspace: Workspace): Promise<Remark[]> {
  if (!workspace.catalog.location) return [{ tone: "good", text: "There is none, so the embedded catalog is used." }];
  if (workspace.settings.warehouse !== undefined) return testContents(workspace, await readFilledCatalog(workspace));
  const step = forAnyone("Connect a warehouse, and then test this again.");
  const none: Remark = { tone: "warn", text: "It answered, and there is no warehouse to match it with.", step };
  return [none, ...(await testContents(workspace, await workspace.catalog.read()))];
}

async function testContents(workspace: Workspace, catalog: Catalog): Promise<Remark[]> {
  const readOnly = (error: unknown): Remark => {
    const { text, step = { sentence: "" } } = failure(error);
    return { tone: "warn", text, step: followedBy(step, "Until then, runs and drafts work and approvals do not.") };
  };
  const hasWarehouse = workspace.settings.warehouse !== undefined;
  return [
    remarkOn(await checkContents(workspace, catalog)),
    ...(hasWarehouse ? [await checkMatch(workspace, catalog).then(remarkOn, failure)] : []),
    await checkWriting(workspace).then(remarkOn, readOnly),
  ];
}
