import { groupBy, unique } from "../../../core/collections.js";
import { type ApprovedEdit, approvedEdits, hasWords, sameText, without } from "../../sources/approved-text.js";
import { splice, withoutEnd } from "./edit-yaml.js";
import { callsOf, docsBlocks, isLiteral, leadingCall, literal, rendered, withEnd } from "./jinja.js";
import { columnsAt, descriptionAt, placesIn, type Spot } from "./places.js";
import type { DbtProject } from "./project.js";
import { type TextHistory, withoutAddition } from "./wanted-text.js";

/** A description, and what it should become. */
export interface Plan {
  readonly spot: Spot;
  readonly column: string | null;
  readonly history: TextHistory;
  text: string;
}

/** A description that calls a block. It has a plan if anything was ever approved for it. */
interface User {
  readonly spot: Spot;
  readonly column: string | null;
  readonly plan: Plan | undefined;
}

type RootOf = (place: string, column: string) => string | undefined;

/**
 * Moves into each `docs` block what is true of all who call it. Gives the Markdown files and the blocks' texts as they
 * then are. What a block loses, the plans of its other users lose too.
 */
export function editBlocks(
  project: DbtProject,
  plans: readonly Plan[],
  openLineage: () => RootOf,
): Pick<DbtProject, "markdown" | "docs"> {
  let lineage: RootOf | undefined;
  const rootOf: RootOf = (place, column) => {
    lineage ??= openLineage();
    return lineage(place, column);
  };
  const [markdown, docs] = [new Map(project.markdown), new Map(project.docs)];
  const changing = plans.filter(({ spot, text }) => !sameText(text, rendered(spot.text, docs)));
  for (const [name, own] of groupBy(changing, ({ spot }) => blockOf(spot, project))) {
    const [found, again] = [...markdown].flatMap(([path, page]) =>
      docsBlocks(page).flatMap((block) => (block.name === name ? { path, page, ...block } : [])),
    );
    const users = found && !again && isLiteral(found.body) && usersOf(found.name, project, plans);
    if (!users) continue;
    const roots = (): unknown[] => unique(users.map(({ spot, column }) => column && rootOf(spot.place.id, column)));
    const isOneColumn = (): boolean => roots().every((root, i) => root && i === 0);

    const gone = own.flatMap((plan) =>
      travelling(plan, users).filter((edit) => isTakenBack(edit, found.text, plan, users)),
    );
    const lose = (text: string): string => gone.reduce(withoutAddition, text);
    const base = gone.length > 0 && isOneColumn() ? lose(found.text) : found.text;
    const wants = ({ text }: Plan): string => (base === found.text ? text : lose(text));
    const suits =
      (candidate: string, from: Plan) =>
      ({ spot, plan }: User): boolean => {
        if (plan) return blockOf(spot, project) === name && !spot.renderedTwice && startsWith(wants(plan), candidate);
        const edits = travelling(from, users);
        const onlyAdds = startsWith(candidate, base) && sameWords(without(candidate, edits), without(base, edits));
        return onlyAdds && leadingCall(spot.text)?.rest === "" && isOneColumn();
      };
    const [text = base] = own.flatMap((plan) =>
      candidatesOf(plan, wants(plan)).filter((one) => users.every(suits(one, plan))),
    );

    const body = withEnd(found.body, found.text, text) ?? literal(text);
    const page = splice(found.page, found.at, found.body.length, body);
    const written = docsBlocks(page).find((block) => block.name === name)?.text ?? "";
    if (sameText(text, found.text) || !sameText(text, written)) continue;
    markdown.set(found.path, page);
    for (const key of [found.name, `${project.name}.${name}`]) docs.set(key, text);
    for (const { plan } of users) if (plan) plan.text = wants(plan);
  }
  return { markdown, docs };
}

/** The project's own block that a description starts with. */
function blockOf({ text }: Spot, project: DbtProject): string | undefined {
  const [name, owner = project.name] = leadingCall(text)?.names.toReversed() ?? [];
  return owner === project.name ? name : undefined;
}

/** Undefined if anything else may call the block too, such as an exposure or a file that cannot be read. */
function usersOf(block: string, project: DbtProject, plans: readonly Plan[]): User[] | undefined {
  if ([...project.broken.values()].some((text) => callsOf(text, block) > 0)) return undefined;
  const files = [...project.properties].filter(([, { text }]) => /\bdoc\s*\(/.test(text));
  const users = files.flatMap(placesIn).flatMap((place) =>
    [null, ...unique(columnsAt(place))].flatMap((column): User | [] => {
      const spot = descriptionAt(place, column);
      if (callsOf(spot.text, block) === 0) return [];
      const plan = plans.find((one) => one.spot.place.id === place.id && one.spot.at.join() === spot.at.join());
      return { spot, column, plan };
    }),
  );
  const callsIn = (data: unknown): number =>
    typeof data === "string"
      ? callsOf(data, block)
      : Object.values(data ?? {}).reduce((sum: number, inner) => sum + callsIn(inner), 0);
  const known = unique(users, ({ spot }) => `${spot.place.path} ${spot.at}`).length;
  return callsIn(files.map(([, { data }]) => data)) === known ? users : undefined;
}

/** What the block could say for this description, the most first. */
function candidatesOf({ spot, history }: Plan, wanted: string): string[] {
  const rest = rendered(leadingCall(spot.text)?.rest ?? "", new Map());
  if (rest !== "" && hasWords(wanted, rest.replace(/^\./, ""))) return [withoutEnd(wanted, rest) ?? []].flat();
  const candidates = [wanted];
  for (const edit of approvedEdits(history.applied).toReversed())
    candidates.push(withoutAddition(candidates.at(-1) ?? "", edit));
  return candidates;
}

/** The additions that stay true wherever the column is passed on, under the names that it has there. */
function travelling({ history, column }: Plan, users: readonly User[]): ApprovedEdit[] {
  const isRenamed = users.some((user) => user.column?.toLowerCase() !== column?.toLowerCase());
  return [history.applied, history.reverted]
    .flatMap(approvedEdits)
    .filter(({ proposal, replaces }) => !replaces && history.ofValues?.includes(proposal))
    .filter(({ added }) => !(isRenamed && hasWords(added.toLowerCase(), column?.toLowerCase() ?? "")));
}

function isTakenBack({ added }: ApprovedEdit, block: string, from: Plan, users: readonly User[]): boolean {
  const standsBy = ({ plan }: User): boolean =>
    !!plan && hasWords(plan.text, added) && approvedEdits(plan.history.applied).some((edit) => edit.added === added);
  return hasWords(block, added) && !hasWords(from.text, added) && !users.some(standsBy);
}

/** Whether the text is this one, or goes on from it with a new sentence. */
export function startsWith(text: string, start: string): boolean {
  const rest = text.slice(start.length);
  return (
    sameText(text, start) || (text.startsWith(start) && (/[.!?。]$/.test(start) ? /^\s/ : /^(\.\s|\n)/).test(rest))
  );
}

/** Adding a sentence gives the one before it a full stop. */
function sameWords(a: string, b: string): boolean {
  return a.replace(/\.$/, "") === b.replace(/\.$/, "");
}
