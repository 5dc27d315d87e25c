import { type Healing, heal } from "../../healing/heal-all-gaps.js";
import { Patcher } from "../../healing/patcher/patcher.js";
import type { OnProgress } from "../../runs/execute/execute-run.js";
import { inTurn } from "../../store/lease.js";
import { modelSpec, workspaceModel } from "../agents/open-agent.js";
import { changesSince, whyNotHeal } from "../connections/changes.js";
import type { Workspace } from "../project/workspace.js";
import { healSetup } from "./heal-setup.js";
import { withClaims } from "./rediagnose.js";

export interface HealOptions {
  /** The latest by default. */
  readonly run?: string | undefined;
  readonly model?: string | undefined;
  /** The most calls to the model and the agent together. */
  readonly budget?: number | undefined;
  /** The key of the one gap to heal. */
  readonly only?: string | undefined;
  /** Stops it between two gaps. */
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: OnProgress | undefined;
  readonly onNote?: ((note: string) => void) | undefined;
}

/** A second heal of one run waits for the first, and then keeps its drafts and trials. */
export async function healRun(workspace: Workspace, options: HealOptions = {}): Promise<Healing> {
  const record = await workspace.runs.record(options.run);
  const { id } = record;
  const work = (): Promise<Healing> => healNow(workspace, id, options);
  const refusal = whyNotHeal(workspace, record);
  if (refusal) throw refusal;
  // One gap has a turn of its own, so a redraft does not wait for all the others.
  if (options.only !== undefined) return work();
  for (const { text } of changesSince(workspace, record)) options.onNote?.(text);
  const onWait = (): void => options.onNote?.(`Waiting for another command or job that is healing ${id}.`);
  return inTurn(workspace.store, `heal-${id}`, { signal: options.signal, onWait }, work);
}

async function healNow(workspace: Workspace, id: string, options: HealOptions): Promise<Healing> {
  const run = await withClaims(workspace, await workspace.runs.load(id));
  const model = await workspaceModel(workspace, modelSpec(workspace, options.model ?? run.chosenModel));
  const setup = await healSetup(workspace, run, options.budget);
  const patcher = new Patcher({ catalog: setup.catalog, guards: setup.guards, model, dialect: run.dialect });
  return heal(run, { ...setup, patcher, drafts: workspace.settings.limits.drafts }, options);
}
