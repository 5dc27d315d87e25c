import type { Catalog } from "../catalog/catalog.js";
import { fetchedIn } from "../catalog/context/fetched.js";
import { LastingOutageError } from "../core/errors.js";
import { NO_USAGE } from "../core/usage.js";
import { contentStems } from "../core/words.js";
import type { CatalogCall } from "../mcp/calls.js";
import type { Agent } from "./agent.js";
import type { ServedToAgent, Visit } from "./catalog-visits.js";
import type { AgentStep } from "./steps.js";

/** Of all of an answer's steps together. */
const MAX_FETCHED = 1000;
const MISLED =
  "The agent kept an earlier question's catalog_url, and so read another state of the catalog than the one being tested. It must connect to each request's own.";

type Sent = AgentStep & Pick<CatalogCall, "reply">;

/** Adds an agent's calls to the served catalog to its steps, and to each step the entries of the catalog that it brought. */
export function watched(agent: Agent, catalog: Catalog, served: ServedToAgent | undefined): Agent {
  return {
    label: agent.label,
    async answer(request) {
      let visit: Visit | undefined;
      // A try that was turned away is forgotten, as the agent has forgotten it.
      const openCatalog = ({ visits, urlOf }: ServedToAgent): string => {
        visit?.abandon();
        visit = visits.begin(catalog);
        return urlOf(visit.id);
      };
      const answer = await agent
        .answer(served ? { ...request, openCatalog: () => openCatalog(served) } : request)
        .catch((error: unknown) => {
          visit?.abandon();
          throw error;
        });
      const { calls = [], isUnsure, isMisled } = (await visit?.end()) ?? {};
      if (isMisled)
        throw Object.assign(new LastingOutageError("agent_keeps_catalog", MISLED), { usage: answer.usage ?? NO_USAGE });
      const steps = merged(answer.steps ?? [], calls);
      return {
        ...answer,
        ...(steps.length > 0 && { steps: withFetched(steps, catalog) }),
        // What it read is then not known.
        ...(isUnsure && { lacksSteps: true, context: answer.context ?? null }),
      };
    },
  };
}

/** A call that the agent reports too stands once, at the place that it gives. The others keep their order around those. */
function merged(reported: readonly AgentStep[], calls: readonly CatalogCall[]): Sent[] {
  const places = new Map<CatalogCall, number>();
  for (const isSame of [hasSameWords, hasSameTool])
    for (const call of calls.filter((one) => !places.has(one))) {
      const taken = [...places.values()];
      const place = reported.findIndex((step, i) => !taken.includes(i) && !step.sql && isSame(step, call));
      if (place >= 0) places.set(call, place);
    }
  let latest = -1;
  const recorded = calls.map((call) => {
    const { found, hits, ...rest } = call;
    latest = places.get(call) ?? latest;
    return { place: latest, step: { ...rest, output: found, rows: hits, recorded: true as const } };
  });
  const taken = [...places.values()];
  return [...recorded, ...reported.flatMap((step, place) => (taken.includes(place) ? [] : { place, step }))]
    .sort((a, b) => a.place - b.place)
    .map(({ step }) => step);
}

/** A framework may put the server's name before the tool's, and an agent may call it what it likes. */
function hasSameWords({ tool, input = "" }: AgentStep, call: CatalogCall): boolean {
  const [said, sent] = [contentStems(input), contentStems(call.input ?? "")];
  const isAlike = tool.endsWith(call.tool) || said.length === sent.length;
  return isAlike && sent.length > 0 && sent.every((word) => said.includes(word));
}

/** A search for other words is one of the agent's own index. */
function hasSameTool({ tool, input }: AgentStep, call: CatalogCall): boolean {
  const hasOtherWords = input !== undefined && call.tool === "search" && contentStems(call.input ?? "").length > 0;
  return tool.endsWith(call.tool) && !hasOtherWords;
}

function withFetched(steps: readonly Sent[], catalog: Catalog): AgentStep[] {
  const seen = new Set<string>();
  return steps.map(({ reply, ...step }) => {
    const text = step.sql === undefined ? (reply ?? step.output) : undefined;
    const entries = text === undefined ? [] : fetchedIn(text, step.input ?? "", catalog);
    const fetched = entries.filter((entry) => !seen.has(entry)).slice(0, MAX_FETCHED - seen.size);
    for (const entry of fetched) seen.add(entry);
    return fetched.length > 0 ? { ...step, fetched } : step;
  });
}
