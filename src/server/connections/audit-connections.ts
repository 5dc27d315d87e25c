import { isDeepStrictEqual } from "node:util";
import { audit } from "../../store/audit.js";
import type { Store } from "../../store/store.js";
import type { Connections, Replaceable } from "./connections.js";

/** One connection as the audit log may show it. Each field is chosen, so that a new secret one cannot slip in. */
interface Shown {
  readonly target: string;
  /** All of it, only to tell whether it has changed. */
  readonly whole: unknown;
  readonly text: string;
  readonly secret: unknown;
}

/** A path or a query may hold a secret. */
function hostOf(address: string): string {
  return URL.canParse(address) ? new URL(address).host : "another address";
}

function shown({ warehouse, model, datahub, agent, webhook }: Connections): Shown[] {
  const modelName = { none: "None", shared: "The operator's model", gemini: "Gemini", openai: "OpenAI's API" };
  const modelText = [
    modelName[model.provider],
    model.name && `: ${model.name}`,
    model.baseUrl && ` at ${hostOf(model.baseUrl)}`,
  ];
  return [
    { target: "Warehouse", whole: warehouse, text: warehouse.label, secret: undefined },
    { target: "Model", whole: model, text: modelText.join(""), secret: model.key },
    { target: "DataHub", whole: datahub, text: datahub ? hostOf(datahub.address) : "None", secret: datahub?.token },
    { target: "Agent", whole: agent, text: agent ? hostOf(agent.endpoint) : "Metamend's own", secret: agent?.value },
    { target: "Webhook", whole: webhook || "", text: webhook ? hostOf(webhook) : "None", secret: undefined },
  ];
}

/** With no secret in it. */
export function describeConnection(own: Connections, which: Replaceable): string {
  const one = shown(own).find(({ target }) => target.toLowerCase() === which);
  return `${one?.target} now: ${one?.text}.`;
}

/** Records each connection that differs. A warehouse counts once it is taken up, and not while it is a candidate. */
export async function auditConnections(store: Store, actor: string, old: Connections, now: Connections): Promise<void> {
  const before = shown(old);
  for (const [i, { target, whole, text, secret }] of shown(now).entries()) {
    const was = before[i];
    if (!was || isDeepStrictEqual(was.whole, whole)) continue;
    const details = [
      was.text !== text && `Before: ${was.text}.`,
      (was.secret || "") !== (secret || "") &&
        `Its secret was ${secret ? (was.secret ? "replaced" : "set") : "removed"}.`,
    ];
    const detail = details.filter(Boolean).join(" ") || "Its details changed.";
    await audit(store, { actor, action: "connection-changed", target, text, detail });
  }
}
