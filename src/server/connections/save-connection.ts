import { isDeepStrictEqual } from "node:util";
import { sameAddress } from "../../io/net/http.js";
import type { Site } from "../site.js";
import { type Connections, sameServer } from "./connections.js";
import { discard } from "./copies.js";
import { stopWork } from "./stop-work.js";

/** Saves a change to the connections, and lets go of what it replaces. Gives them as they were and as they are. */
export async function saveConnection(
  site: Site,
  id: string,
  actor: string,
  change: (old: Connections) => Partial<Connections>,
): Promise<{ old: Connections; now: Connections }> {
  const { old, now } = await site.changeConnections(id, actor, change);
  if (old.candidate && old.candidate !== now.candidate) await discard(site, id, old.candidate);
  const agentGone =
    old.agent &&
    !(
      now.agent &&
      sameAddress(old.agent.endpoint, now.agent.endpoint) &&
      isDeepStrictEqual(old.agent.template, now.agent.template)
    );
  const otherCatalog = !sameAddress(old.datahub?.address ?? "", now.datahub?.address ?? "");
  const modelGone =
    old.model.provider !== "none" && !(sameServer(old.model, now.model) && old.model.name === now.model.name);
  if (agentGone || otherCatalog) await stopWork(site.store(id));
  // Beside an agent of the user's own, the model only drafts.
  else if (modelGone)
    await stopWork(site.store(id), (kind) => !old.agent || kind === "heal" || kind === "follow-memory");
  return { old, now };
}
