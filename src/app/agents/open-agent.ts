import { basename } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Agent } from "../../agent/agent.js";
import { answersAgent, type ReadyAnswers } from "../../agent/answers-agent.js";
import { bounded } from "../../agent/bounded.js";
import { CatalogVisits } from "../../agent/catalog-visits.js";
import { ModelAgent } from "../../agent/model-agent.js";
import { commandAgent, functionAgent, httpAgent } from "../../agent/outside-agent.js";
import type { AgentSource } from "../../agent/source.js";
import { watched } from "../../agent/watched.js";
import type { Catalog } from "../../catalog/catalog.js";
import { ContextBuilder } from "../../catalog/context/context.js";
import { withoutRecords } from "../../catalog/records.js";
import { forAnyone, InputError } from "../../core/errors.js";
import { StoredIncidents } from "../../incidents/stored-incidents.js";
import { Meter } from "../../models/meter.js";
import type { Model } from "../../models/model.js";
import { openModel } from "../../models/open-model.js";
import { defaultModel, NO_MODEL } from "../../models/spec.js";
import { Privacy } from "../../privacy/privacy.js";
import { Examiner, type ExaminerSetup } from "../../runs/attempt/examiner.js";
import type { Provenance } from "../../runs/run.js";
import { readFilledCatalog } from "../catalog/fill-catalog.js";
import type { Workspace } from "../project/workspace.js";
import { endpointOf, isSaved, type Project, refuseIfRemoved } from "./agent-address.js";
import { readsLiveCatalog, templateFingerprint } from "./agent-template.js";

/** What the user chose for one command. Each overrides the settings. */
export interface AgentChoice {
  readonly answers?: string | undefined;
  readonly agent?: string | undefined;
  readonly model?: string | undefined;
}

type Caller = Project & Pick<Workspace, "pacer" | "cancelled" | "audience">;

export function modelSpec({ settings, place }: Project, chosen: string | null | undefined): string {
  return chosen ?? settings.model ?? defaultModel(place.env);
}

export function workspaceModel(
  { settings: { limits, temperature }, place, pacer, cancelled, audience }: Caller,
  spec: string,
  meter: Meter = new Meter({ pacer, cancelled }),
): Promise<Model | null> {
  const shared = place.guest?.sharedModel;
  if (shared && spec !== shared && spec !== NO_MODEL)
    throw new InputError(
      "model_not_shared",
      `This needs ${spec}, and the operator's key is shared only for ${shared}.`,
    );
  return openModel(spec, {
    fence: shared ? undefined : place.guest?.fence,
    cwd: place.dir,
    env: place.env,
    timeoutSeconds: limits.modelSeconds,
    cancelled,
    audience,
    advice: shared
      ? forAnyone("This is the operator's model. Tell them, or choose your own under Settings.")
      : undefined,
    temperature,
    meter,
    retries: limits.modelRetries,
    maxWaitSeconds: limits.modelWaitSeconds,
  });
}

export function chooseAgent(project: Project, choice: AgentChoice): AgentSource {
  const source = sourceOf(project, choice);
  const mayBeSaved = source.kind === "http" || source.kind === "command";
  if (!mayBeSaved || !isSaved(project, source)) return source;
  const template = source.kind === "http" && templateFingerprint(project);
  return { ...source, saved: true, ...(template && { template }) };
}

function sourceOf(project: Project, { answers, agent, model }: AgentChoice): AgentSource {
  if (answers !== undefined) return { kind: "answers", path: answers };
  if (agent?.startsWith("command:")) {
    const command = agent.slice("command:".length).trim();
    if (command === "") throw new InputError("usage", '--agent needs a command after "command:".');
    return { kind: "command", command };
  }
  if (agent !== undefined) {
    if (!/^(https?:|\$\{)/i.test(agent)) throw new InputError("usage", "--agent takes an http(s) URL, or command:CMD.");
    return { kind: "http", url: agent };
  }
  if (project.place.lent) return { kind: "function", name: project.place.lent.name };
  const { url, command } = project.settings.agent;
  if (model === undefined && url) return { kind: "http", url };
  if (model === undefined && command) return { kind: "command", command };
  return { kind: "model", model: modelSpec(project, model) };
}

/** The agent, where Metamend calls no model for it. */
async function agentWithoutModel(
  project: Caller,
  source: AgentSource,
  answers: ReadyAnswers,
  meter: Meter,
): Promise<Agent> {
  const { place, settings, cancelled, audience } = project;
  const { agentSeconds: timeoutSeconds, modelRetries: retries, modelWaitSeconds: maxWaitSeconds } = settings.limits;
  const options = {
    cwd: place.dir,
    env: place.env,
    timeoutSeconds,
    cancelled,
    audience,
    meter,
    retries,
    maxWaitSeconds,
  };
  switch (source.kind) {
    case "model":
      return (await import("../../agent/baseline/baseline-agent.js")).baselineAgent;
    case "command":
      return commandAgent(source.command, options);
    case "function":
      if (place.lent?.name === source.name) return functionAgent(source.name, place.lent.agent, options);
      throw new InputError(
        "agent_not_lent",
        `The run's agent is the function "${source.name}", and only a program that lends it can call it.`,
      );
    case "answers":
      return answersAgent(basename(source.path), answers);
    case "http":
      return httpAgent(endpointOf(project, source), { ...options, fence: place.guest?.fence });
  }
}

/** An agent at work on one state of the catalog. Closing it ends what serves that state to an outside agent. */
export interface AgentAtWork {
  readonly examiner: Examiner;
  /** Whether the agent has read more of the catalog than its contexts. */
  roams(): boolean;
  close(): Promise<void>;
}

export interface OpenAgent {
  readonly provenance: Provenance;
  /** `today` decides what is personal, where `catalog` is an earlier one. */
  examinerOn(catalog: Catalog, today?: Catalog): Promise<AgentAtWork>;
}

export function isOutside({ kind }: AgentSource): boolean {
  return kind === "http" || kind === "command" || kind === "function";
}

/** The agent alone, with no warehouse to run its answers on. */
export async function openBareAgent(
  workspace: Workspace,
  source: AgentSource,
  answers: ReadyAnswers = new Map(),
  meter: Meter = new Meter({ pacer: workspace.pacer, cancelled: workspace.cancelled }),
): Promise<{ agent: Agent; provenance: Provenance }> {
  refuseIfRemoved(workspace, source);
  const model = source.kind === "model" ? await workspaceModel(workspace, source.model, meter) : null;
  const agent = bounded(model ? new ModelAgent(model) : await agentWithoutModel(workspace, source, answers, meter));
  return { agent, provenance: { agent: agent.label, model: model?.label ?? null, catalog: workspace.catalog.label } };
}

/** Opens the agent and the warehouse, so that what is wrong shows before work starts. */
export async function openAgent(
  workspace: Workspace,
  source: AgentSource,
  answers?: ReadyAnswers,
  meter?: Meter,
): Promise<OpenAgent> {
  const { agent, provenance } = await openBareAgent(workspace, source, answers, meter);
  const [warehouse] = await Promise.all([workspace.warehouse(), workspace.catalog.readAhead?.()]);
  // A trial's catalog differs from the first only by a draft's text, so the warehouse's schema is read once.
  let privacy: Privacy | undefined;
  let first: ContextBuilder | undefined;
  const visits = workspace.visits.get(agent.label) ?? new CatalogVisits();
  workspace.visits.set(agent.label, visits);
  return {
    provenance,
    async examinerOn(whole, today) {
      const catalog = withoutRecords(whole);
      const { settings } = workspace;
      const [screen, contexts] = await Promise.all([
        privacy ?? Privacy.on(warehouse, today ?? catalog, settings.privacy),
        // The warehouse is asked for its schema first, so that it works while the catalog is indexed.
        setImmediate().then(() => new ContextBuilder(catalog, settings.context, warehouse.dialect, first)),
      ]);
      privacy ??= screen;
      first ??= contexts;
      // A web user's agent is not on this machine, and could not reach a loopback URL.
      const serves = isOutside(source) && !workspace.place.guest;
      const server = serves
        ? await (await import("../catalog/serve-mcp.js")).serveSnapshot(workspace, catalog, visits)
        : undefined;
      return {
        examiner: await newExaminer(workspace, { agent: watched(agent, catalog, server), catalog, privacy, contexts }),
        roams: () => readsLiveCatalog(workspace, source) !== undefined || server?.used() === true,
        close: async () => server?.close(),
      };
    },
  };
}

export async function newExaminer(
  workspace: Pick<Workspace, "settings" | "store" | "warehouse" | "audience">,
  given: Pick<ExaminerSetup, "agent" | "catalog" | "contexts"> & { readonly privacy?: Privacy },
): Promise<Examiner> {
  const { context: budget, privacy, limits } = workspace.settings;
  const warehouse = await workspace.warehouse();
  const live = await new StoredIncidents(workspace.store).live();
  const incidents = live.map(({ id, table, column, check }) => ({ id, table, column, check }));
  const screen = given.privacy ?? (await Privacy.on(warehouse, given.catalog, privacy));
  return new Examiner({
    ...given,
    catalog: withoutRecords(given.catalog),
    warehouse,
    budget,
    privacy: screen,
    limits,
    incidents,
    audience: workspace.audience,
  });
}

/** The agent on the live catalog, until the workspace closes. */
export async function openExaminer(
  workspace: Workspace,
  source: AgentSource,
): Promise<OpenAgent & { examiner: Examiner }> {
  const agent = await openAgent(workspace, source);
  return { ...agent, examiner: workspace.own(await agent.examinerOn(await readFilledCatalog(workspace))).examiner };
}
