import { z } from "zod";
import type { McpClient } from "../connection/mcp-client.js";
import { isNotFound } from "../shapes.js";

// An entity's aspects as DataHub stores them. They hold what the server's other tools leave out.

export const ASPECT_TOOL = "get_aspect_history";

export interface Aspect {
  /** Empty where the entity has no such aspect. */
  readonly value: unknown;
  /** The server cuts a long aspect. Then `value` stops after the last whole item of a list. */
  readonly cut: boolean;
}

const current = z.object({ value: z.unknown().optional(), valuePreview: z.string().optional() }).nullish();
const history = z.object({ results: z.array(z.object({ urn: z.string(), error: z.string().nullish(), current })) });

/** One aspect of up to ten entities, leaving out any that does not exist. Undefined if this DataHub gives no aspects. */
export async function readAspects(
  client: McpClient,
  urns: readonly string[],
  name: string,
): Promise<[string, Aspect][] | undefined> {
  // No argument asks for the current version alone. These make the search for older ones end at once.
  const args = { urns, aspect_names: [name], from_version: 1, limit: 1 };
  const { results } = await client.call(ASPECT_TOOL, args, history);
  const problem = results.find(({ error }) => error && !isNotFound(error))?.error;
  if (problem?.includes("batchGet is unavailable")) return undefined;
  if (problem) throw client.refusal(ASPECT_TOOL, problem);
  const found = results.flatMap(({ urn, error, current }): [string, Aspect][] => {
    const start = current?.valuePreview;
    const value = start === undefined ? current?.value : wholeItems(start);
    return error ? [] : [[urn, { value: value ?? {}, cut: start !== undefined }]];
  });
  // What does not fit the budget of one reply is dropped from it.
  const dropped = urns.filter((urn) => !results.some((result) => result.urn === urn));
  if (dropped.length === urns.length) throw client.refusal(ASPECT_TOOL, `It gave nothing for ${urns[0]}.`);
  const rest = dropped.length > 0 ? await readAspects(client, dropped, name) : [];
  return rest && [...found, ...rest];
}

/** The start of a JSON object, closed after the last place where an item of one of its own lists ends. */
function wholeItems(start: string): unknown {
  for (let end = start.lastIndexOf("}"); end > 0; end = start.lastIndexOf("}", end - 1)) {
    try {
      return JSON.parse(`${start.slice(0, end + 1)}]}`);
    } catch {}
  }
  return undefined;
}
