import { groupBy } from "../core/collections.js";

/** The id of the one question in a run that has no suite. */
export const ASK = "ask";

/** What tells a question from another, in a suite, a run or a report. */
export interface Identity {
  readonly id: string;
  readonly question: string;
  readonly follows?: string | undefined;
}

/** An id that only counts, such as `7`, `q7` or `Test 07`. It passes to another question when one is added or taken out. */
export function isCounter(id: string): boolean {
  return /^(?:(?:[a-z]{1,2}|question|test|case|row|item|example)[\s_.-]*|#)?\d{1,9}$/i.test(id);
}

/** The same for two copies of a question, after a trip through another program. Signs and numbers stay as they are. */
export function wordingOf(question: string): string {
  const plain = question
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’“”"]/g, "'");
  return plain
    .replace(/\s+/g, " ")
    .trim()
    .replace(/ ?[?.!]{1,3}$/, "");
}

/** The same for two questions of one suite that say the same after the same turn. */
export function sayingOf({ question, follows = "" }: Identity): string {
  return `${follows}\0${wordingOf(question)}`;
}

/** The wording of each item's earlier turns. "And last year?" is another question in each conversation. */
export function leadsIn(items: readonly Identity[]): (item: Identity) => string {
  const byId = new Map(items.some(({ follows }) => follows) ? items.map((item) => [item.id, item]) : []);
  return ({ follows }) => {
    const turns = new Set<Identity>();
    // A report's file may have been trimmed or edited, so nothing says that its threads are whole.
    for (let turn = byId.get(follows ?? ""); turn && !turns.has(turn); turn = byId.get(turn.follows ?? ""))
      turns.add(turn);
    return [...turns].map(({ question }) => `${wordingOf(question)}\0`).join("");
  };
}

/** Gives each later item that has no twin yet the first free earlier one that has its key. */
export function pairBy<A, B>(
  twins: Map<B, A>,
  [earlier, keysOf]: [readonly A[], (item: A) => readonly string[]],
  [later, keyOf]: [readonly B[], (item: B) => string],
): void {
  const left = later.filter((item) => !twins.has(item));
  if (left.length === 0) return;
  const taken = new Set(twins.values());
  const keyed = earlier.flatMap((item) => keysOf(item).map((key) => ({ item, key })));
  const alike = groupBy(keyed.reverse(), ({ key }) => key);
  for (const item of left) {
    const same = alike.get(keyOf(item));
    let twin = same?.pop()?.item;
    while (twin && taken.has(twin)) twin = same?.pop()?.item;
    if (!twin) continue;
    twins.set(item, twin);
    taken.add(twin);
  }
}

/** Each later question's earlier twin: the one with its words, and with `reworded`, failing that, one whose id is a name. */
export function pairQuestions<A extends Identity, B extends Identity>(
  earlier: readonly A[],
  later: readonly B[],
  reworded = false,
): Map<B, A> {
  const twins = new Map<B, A>();
  const [then, now] = [leadsIn(earlier), leadsIn(later)];
  const pair = (keyOf: (item: Identity) => string): void =>
    pairBy(twins, [earlier, (item) => [then(item) + keyOf(item)]], [later, (item) => now(item) + keyOf(item)]);
  pair(({ id, question }) => `${id}\0${question}`);
  pair(({ question }) => question);
  pair(({ question }) => wordingOf(question));
  if (!reworded) return twins;
  // `sales-3` may be a name. Once a question has gone from one such number to another, they only count.
  const stemOf = (id: string): string => id.replace(/(?<!\d)\d+$/, "#");
  const renumbered = new Set(
    [...twins].flatMap(([own, old]) => (own.id !== old.id && stemOf(own.id) === stemOf(old.id) ? stemOf(own.id) : [])),
  );
  const named = later.filter(({ id }) => id !== ASK && !isCounter(id) && !renumbered.has(stemOf(id)));
  pairBy(twins, [earlier, ({ id }) => [id]], [named, ({ id }) => id]);
  return twins;
}
