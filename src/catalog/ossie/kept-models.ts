import { groupBy, unique } from "../../core/collections.js";
import { factKey } from "../facts.js";
import { type Origin, type Sources, sourcesOf } from "../sources/sources.js";
import type { Model } from "./model.js";

// The catalog has no place for a relationship's name, a dimension or a vendor's extension. So each file's models are
// kept as what that source last said, and an export starts from them.

const KEY = factKey("file", { name: "semantic models" });

export interface ImportedModels {
  readonly models?: readonly { readonly model: Model; readonly origin: Origin }[];
}

export function withModels(all: ReadonlyMap<string, Sources>, { models = [] }: ImportedModels): Sources[] {
  const sources = sourcesOf(all, KEY);
  const files = groupBy(models, ({ origin }) => origin.name);
  const heard = [...files.values()].map((own) => ({
    ...own[0].origin,
    text: JSON.stringify(own.map(({ model }) => model)),
    earlier: [],
  }));
  const said = [...sources.said.filter(({ name }) => !files.has(name)), ...heard];
  return heard.length > 0 ? [{ ...sources, said }] : [];
}

/** Of those with one name, the latest. */
export function keptModels(all: ReadonlyMap<string, Sources>): Model[] {
  const models = sourcesOf(all, KEY).said.flatMap(({ text }): Model[] => JSON.parse(text));
  return unique(models.toReversed(), ({ name }) => name).toReversed();
}
