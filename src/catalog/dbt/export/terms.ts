import { isRecord } from "../../../core/collections.js";
import { findNamed } from "../../../core/names.js";
import { sameText } from "../../sources/approved-text.js";
import { TERMS_AT } from "../our-words.js";
import { type Path, valueAt } from "./edit-yaml.js";
import { type Files, type Place, placesIn, type Spot } from "./places.js";
import { type Item, withoutValue, withValue } from "./properties.js";
import { type TextHistory, type Wanted, wantedText } from "./wanted-text.js";

/** Where the project has a term already. A person may have moved it, or shared it among a model's versions. */
export function findTerm(name: string, files: Files): Spot | undefined {
  const places = [...files].filter(([, { text }]) => text.includes(TERMS_AT[0])).flatMap(placesIn);
  return places.flatMap((place) =>
    [place.version ?? [], place.entry].flat().flatMap((item) => {
      const terms = valueAt(item.fields, termsIn(item));
      const own = findNamed(
        Object.keys(isRecord(terms) ? terms : {}).map((key) => ({ name: key })),
        name,
      );
      return own ? spotAt(place, item, own.name) : [];
    }),
  )[0];
}

/** A definition names one version's table, so it is never shared. */
export function newTerm(name: string, place: Place): Spot {
  return spotAt(place, place.version ?? place.entry, name);
}

/** dbt 1.10 wants `meta` under `config`, and refuses an entry that has it in both places. */
function termsIn({ fields }: Item): Path {
  return [...("meta" in fields ? ["meta"] : ["config", "meta"]), ...TERMS_AT];
}

function spotAt(place: Place, item: Item, name: string): Spot {
  const inside = [...termsIn(item), name];
  const at = [...item.path, ...inside];
  return {
    ...{ place, at, text: String(valueAt(item.fields, inside) ?? ""), renderedTwice: false },
    write: (text) => (text === "" ? withoutValue(place.file, item, inside) : withValue(place.file, at, text)),
  };
}

/** Where git lacks the term, a part of its definition would be read back as the whole. */
export function wantedTerm(inGit: string, history: TextHistory): Wanted {
  const wanted = wantedText(inGit, history);
  if (inGit !== "" || wanted.text === "" || sameText(wanted.text, history.inCatalog)) return wanted;
  const reason = "dbt had the term, and the project's YAML files do not have it now.";
  return { text: "", reasons: [reason], exported: wanted.exported.filter(({ seen }) => seen) };
}
