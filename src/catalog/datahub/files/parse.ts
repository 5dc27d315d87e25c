import { z } from "zod";
import { isRecord } from "../../../core/collections.js";
import { fileError } from "../../../io/files/file-error.js";

/** One aspect of one entity, from a file of DataHub's change proposals (MCP) or its older change events (MCE). */
export interface Aspect {
  readonly path: string;
  readonly urn: string;
  /** As an MCP spells it: `schemaMetadata`. */
  readonly name: string;
  readonly value: unknown;
}

const proposal = z.object({
  entityUrn: z.string(),
  aspectName: z.string(),
  aspect: z.object({ json: z.unknown().optional(), value: z.string().optional() }),
});
const snapshot = z.object({ urn: z.string(), aspects: z.array(z.record(z.string(), z.unknown())) });
const event = z.object({ proposedSnapshot: z.record(z.string(), snapshot) });

export function isDataHubFile(value: unknown): boolean {
  const [first] = [value].flat();
  return isRecord(first) && ("entityUrn" in first || "proposedSnapshot" in first);
}

export function readAspects(path: string, value: unknown): Aspect[] {
  return [value].flat().flatMap((item, i): Aspect[] => {
    const snapshots = event.safeParse(item).data?.proposedSnapshot;
    const nameOf = (type: string): string => type.replace(/^.*\.(.)/, (_, first: string) => first.toLowerCase());
    if (snapshots)
      return Object.values(snapshots).flatMap(({ urn, aspects }) =>
        aspects.flatMap(Object.entries).map(([type, body]) => ({ path, urn, name: nameOf(type), value: body })),
      );
    // A patch or a deletion says what changed in DataHub, and not what is there.
    if (isRecord(item) && /PATCH|DELETE/.test(String(item.changeType))) return [];
    try {
      const { entityUrn: urn, aspectName: name, aspect } = proposal.parse(item);
      return [{ path, urn, name, value: aspect.json ?? JSON.parse(aspect.value ?? "") }];
    } catch {
      throw fileError(path, null, `item ${i + 1} is neither a change proposal nor a change event of DataHub's.`);
    }
  });
}
