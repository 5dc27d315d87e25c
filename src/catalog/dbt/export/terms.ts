import { isRecord } from "../../../core/collections.js";
import { findNamed, sameName } from "../../../core/names.js";
import { appendSentence } from "../../../core/prose.js";
import { metricNameIn, metricSentence } from "../../context/term-names.js";
import { hasWords, sameText, type TextChange } from "../../sources/approved-text.js";
import type { Exported } from "../../sources/sources.js";
import { TERMS_AT } from "../our-words.js";
import { type Path, valueAt } from "./edit-yaml.js";
import { descriptionAt, type Files, type Place, type Problem, placesIn, type Spot } from "./places.js";
import { type Item, withoutValue, withValue } from "./properties.js";
import { type TextHistory, type Wanted, wantedText } from "./wanted-text.js";

/** A term, and the table that it is about. */
export type Defined = TextHistory & { readonly name: string; readonly table: string };

export interface TermHome {
  locate(): Spot | Problem;
  decide(inGit: string): Wanted;
}

/** The description of the metric that a term is, or else a model's `meta`. `placeOf` finds that model. */
export function termHome(term: Defined, files: Files, placeOf: (table: string) => Place | Problem): TermHome {
  const metrics = (): Place[] =>
    [...files]
      .filter(([, { data }]) => data.metrics)
      .flatMap(placesIn)
      .filter(({ entry }) => entry.path[0] === "metrics");
  const [known] = [term.imported, term.inCatalog].flatMap((text) => metricNameIn(text) ?? []);
  const metric = (): Place | undefined =>
    metrics().find(({ entry: { fields } }) =>
      known ? fields.name === known : sameName(String(fields.label ?? fields.name), term.name),
    );
  if (known === undefined && (findTerm(term.name, files) || !metric()))
    return {
      locate: () => findTerm(term.name, files) ?? newTerm(term.name, placeOf(term.table)),
      decide: (inGit) => wantedTerm(inGit, term),
    };
  return {
    locate() {
      const place = metric();
      return place
        ? descriptionAt(place, null)
        : { problem: `No list of metrics in the project's files has ${known}.` };
    },
    decide: (inGit) => wantedOfMetric(inGit, term),
  };
}

/** A metric's definition is its formula in words, and then its description. Only the second is a text in git. */
function wantedOfMetric(inGit: string, history: TextHistory): Wanted {
  const { inCatalog, imported } = history;
  const formulaOf = (text: string): string => {
    const name = metricNameIn(text);
    return name === undefined ? "" : text.slice(0, text.indexOf(metricSentence(name)) + metricSentence(name).length);
  };
  const words = (text: string): string => text.slice(formulaOf(text).length).trim();
  const keepsFormula = ({ before, after }: TextChange): boolean =>
    formulaOf(after) === "" ? !after.includes("`") : formulaOf(after) === formulaOf(before);
  const ofWords = (changes: readonly TextChange[]): TextChange[] =>
    changes
      .filter(keepsFormula)
      .map((change) => ({ ...change, before: words(change.before), after: words(change.after) }));

  const rival = history.applied.find((change) => !keepsFormula(change) && hasWords(inCatalog, change.after));
  if (rival && !hasWords(imported, rival.after)) {
    const reason = `${rival.proposal} changes how a metric is worked out, which only its owners can do in dbt.`;
    return { text: inGit, reasons: [reason], exported: [] };
  }
  const wanted = wantedText(inGit, {
    ...{ applied: ofWords(history.applied), reverted: ofWords(history.reverted) },
    ...{ inCatalog: words(inCatalog), imported: words(imported) },
    exported: history.exported.map((mark) => ({ ...mark, against: words(mark.against) })),
  });
  const whole = (mark: Exported): Exported => ({ ...mark, against: appendSentence(formulaOf(imported), mark.against) });
  return { ...wanted, exported: wanted.exported.map(whole) };
}

/** Where the project has a term already. A person may have moved it, or shared it among a model's versions. */
function findTerm(name: string, files: Files): Spot | undefined {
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
function newTerm(name: string, place: Place | Problem): Spot | Problem {
  return "problem" in place ? place : spotAt(place, place.version ?? place.entry, name);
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
function wantedTerm(inGit: string, history: TextHistory): Wanted {
  const wanted = wantedText(inGit, history);
  if (inGit !== "" || wanted.text === "" || sameText(wanted.text, history.inCatalog)) return wanted;
  const reason = "dbt had the term, and the project's YAML files do not have it now.";
  return { text: "", reasons: [reason], exported: wanted.exported.filter(({ seen }) => seen) };
}
