import { z } from "zod";
import { isRecord } from "../../../core/collections.js";
import { type DataFile, type DataPath, validate } from "../../../io/formats/data-file.js";
import { type Entry, placeIn } from "../../import/entry.js";

const term = z.object({ name: z.coerce.string().trim().min(1), description: z.string().nullish() });
const node = z.object({
  terms: z.array(term).nullish(),
  get nodes() {
    return z.array(node).nullish();
  },
});

/** DataHub's business glossary file. Metamend's own has `terms` too, and never these. */
export function isGlossaryFile(value: unknown): boolean {
  return isRecord(value) && ("nodes" in value || ("terms" in value && ("source" in value || "version" in value)));
}

export function glossaryEntries(file: DataFile): Entry[] {
  const below = ({ terms, nodes }: z.infer<typeof node>, at: DataPath): Entry[] => [
    ...(terms ?? []).map(({ name, description }, i): Entry => {
      return { ...placeIn(file, ...at, "terms", i), about: "term", name, definition: description?.trim() ?? "" };
    }),
    ...(nodes ?? []).flatMap((child, i) => below(child, [...at, "nodes", i])),
  ];
  return below(validate(file, node, { noun: "field", known: [] }), []);
}
