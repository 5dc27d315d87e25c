import type { AgentSource } from "../../agent/source.js";
import { InputError, type Step } from "../../core/errors.js";
import { NO_MODEL } from "../../models/spec.js";
import type { RunRecord, UsedConnections } from "../../runs/run.js";
import { chooseAgent, modelSpec } from "../agents/open-agent.js";
import type { Workspace } from "../project/workspace.js";
import { currentConnections, modelOf } from "./current.js";

/** One of a run's connections that is no longer the current one. */
export interface ConnectionChange {
  readonly connection: keyof UsedConnections;
  /** Says so, in a sentence. */
  readonly text: string;
  /** The run's own cannot be used any more. Metamend's own agent and the baseline always can. */
  readonly gone: boolean;
}

export const NEW_RUN: Step = {
  command: "run SUITE",
  sentence: "Start a new run with {}, or put back what this one used.",
  web: "A new run is needed.",
};

/** The agent that would answer in the run's place today. What was chosen for that run alone stays. */
export function agentToday(workspace: Workspace, { source, chosenModel }: RunRecord): AgentSource {
  const { settings, place } = workspace;
  const isSaved = (source.kind === "http" || source.kind === "command") && (source.saved || place.guest);
  const fromSettings = source.kind === "model" ? chosenModel === null : isSaved;
  return fromSettings ? chooseAgent({ settings, place: { ...place, lent: undefined } }, {}) : source;
}

/** It connects to nothing. A run from before connections were recorded has none. */
export function changesSince(workspace: Workspace, run: RunRecord): ConnectionChange[] {
  const { source, chosenModel } = run;
  const agent = agentToday(workspace, run);
  const isReworded = source.kind === "http" && agent.kind === "http" && source.template !== agent.template;
  const today = {
    ...currentConnections(workspace, agent),
    model: modelOf(workspace, modelSpec(workspace, chosenModel)),
  };
  return (["warehouse", "catalog", "agent", "model"] as const).flatMap((connection) => {
    const [then, now] = [run.connections[connection], today[connection]];
    if (!then || !now || then.id === now.id) return [];
    const isBuiltIn =
      source.kind === "model" && (connection === "agent" || (connection === "model" && source.model === NO_MODEL));
    if (isBuiltIn) {
      const what = connection === "agent" ? "Metamend's own agent" : "no model";
      return { connection, gone: false, text: `This run used ${what}, and the current ${connection} is ${now.label}.` };
    }
    const instead =
      now.label === "none"
        ? "there is none now"
        : then.label === now.label
          ? connection === "agent" && isReworded
            ? "its request, a variable in that, or a path in its reply is not what it was"
            : "the current one has the same name"
          : `the current one is ${now.label}`;
    return {
      connection,
      gone: true,
      text: `This run's ${connection}, ${then.label}, has been removed or replaced: ${instead}.`,
    };
  });
}

export function connectionGone(changes: readonly ConnectionChange[], so: string): InputError {
  const code = changes.some(({ connection }) => connection === "agent") ? "agent_removed" : "connection_changed";
  return new InputError(code, [...changes.map(({ text }) => text), so].join(" "), NEW_RUN);
}

function goneAmong(workspace: Workspace, run: RunRecord, ...some: (keyof UsedConnections)[]): ConnectionChange[] {
  return changesSince(workspace, run).filter(({ connection, gone }) => gone && some.includes(connection));
}

/** A trial or a proof asks whoever failed the question. Another's pass would say nothing about the fix. */
export function whyNotAskAgain(workspace: Workspace, run: RunRecord): InputError | undefined {
  const gone = goneAmong(workspace, run, "agent", "model");
  return gone.length > 0 ? connectionGone(gone, "Its questions cannot be put to it again.") : undefined;
}

/** A gap's evidence is about the data that its run saw, and a draft would state that of other data. */
export function whyNotHeal(workspace: Workspace, run: RunRecord): InputError | undefined {
  const gone = goneAmong(workspace, run, "warehouse");
  return gone.length > 0
    ? connectionGone(gone, "Its gaps may not hold now, so nothing is drafted from them.")
    : undefined;
}
