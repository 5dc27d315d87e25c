import { groupBy } from "../../../core/collections.js";
import { targetName } from "../../../core/names.js";
import { gapKey, gapName } from "../../../core/subject.js";
import { checkSummary } from "../../../reports/upkeep-words.js";
import { type News, pathWith, type ToldStale } from "../../../schedules/news.js";
import { StoredChecks } from "../../../upkeep/check/stored-checks.js";
import { checkCatalog } from "../../upkeep/check.js";
import { notRun, type Step } from "./step.js";

type Place = Omit<ToldStale, "key" | "owners">;

const placeKey = (place: Place): string => gapKey({ ...place, rule: "" });
const tablePage = ({ table }: Place): string => pathWith("/catalog/table", { name: table });

export const catalogStep: Step = async ({ workspace, known, signal, urgent = signal, onProgress }) => {
  const check = await checkCatalog(workspace, { signal: urgent, onProgress });
  const summary = checkSummary(check);
  if (check.checked === 0 && check.unchecked.length > 0)
    return notRun("catalog", "no statement could be checked", summary);

  const before = new Map((known.stale ?? []).map((one) => [one.key, one]));
  const fresh = check.stale.filter(({ key }) => !before.has(key));
  const standing = new Set([...check.stale, ...check.setAside].map(({ key }) => key));
  const gone = [...before.values()].filter(({ key }) => !standing.has(key));
  // What could not be looked at is as stale as it was.
  const [unchecked, missing] = [new Set(check.unchecked.map(placeKey)), new Set(check.missing)];
  const isUnseen = (one: Place): boolean =>
    unchecked.has(placeKey(one)) || missing.has(one.table) || missing.has(targetName(one));
  // A text that was reworded, and is still wrong, is not mended.
  const reworded = new Set(fresh.map(placeKey));
  const mended = gone.filter((one) => !isUnseen(one) && !reworded.has(placeKey(one)));
  const sampled = new Set(
    (mended.length > 0 ? await new StoredChecks(workspace.store).list() : []).flatMap(({ table, statements }) =>
      statements.flatMap(({ column, term, result }) => (result === "sampled" ? placeKey({ table, column, term }) : [])),
    ),
  );
  const stale = check.stale.map(({ key, table, column, term, owners }) => ({ key, table, column, term, owners }));
  const unseen = gone.filter(isUnseen);
  const status = stale.length > 0 ? "wrong" : unseen.length > 0 ? "partial" : "fine";
  return {
    outcome: { step: "catalog", status, summary, run: null },
    trouble: unseen.length > 0 ? "something that was stale could not be checked again" : null,
    news: [
      ...byPlace(fresh, (one) => ({
        ...{ kind: "statement_stale", detail: null },
        path: one.proposal ? `/review/${one.proposal}` : tablePage(one),
      })),
      ...byPlace(mended, (one) => ({
        ...{ kind: "statement_holds", path: tablePage(one) },
        detail: sampled.has(placeKey(one)) ? "as far as a sample shows" : null,
      })),
    ],
    known: { stale: [...stale, ...unseen] },
  };
};

/** Only the place is told, since a statement and its evidence both quote values. */
function byPlace<T extends ToldStale>(all: readonly T[], rest: (one: T) => Pick<News, "kind" | "detail" | "path">) {
  return [...groupBy(all, placeKey).values()].map(
    (same): News => ({ ...rest(same[0]), name: gapName(same[0]), count: same.length, owners: same[0].owners }),
  );
}
