import { type Healing, heal } from "../healing/heal.js";
import { Patcher } from "../healing/patcher.js";
import type { OnProgress } from "../runs/execute.js";
import { modelSpec, workspaceModel } from "./agents.js";
import { healSetup } from "./heal-setup.js";
import type { Workspace } from "./workspace.js";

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
}

export async function healRun(workspace: Workspace, options: HealOptions = {}): Promise<Healing> {
  const run = await workspace.runs.load(options.run);
  const model = await workspaceModel(workspace, modelSpec(workspace, options.model ?? run.chosenModel));
  const setup = await healSetup(workspace, run, options.budget);
  const patcher = new Patcher({ catalog: setup.catalog, guards: setup.guards, model, dialect: run.dialect });
  return heal(run, { ...setup, patcher, drafts: workspace.settings.limits.drafts }, options);
}
