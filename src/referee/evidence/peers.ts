import { has, hasName } from "../../claims/text.js";
import { sameName } from "../../core/names.js";
import type { Definitions } from "../../core/schema.js";
import type { Condition } from "../../sql/atoms/conditions.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { bareName } from "../../sql/atoms/term.js";
import type { Literal } from "../../sql/quoting.js";
import type { OpenQuestion } from "../failure.js";

/** More of them on one table show nothing new. */
const MOST_READ = 40;

export interface Peer {
  readonly question: string;
  readonly expected: Reading;
}

/** What the suite's other open questions do about a condition. */
export interface Usage {
  /** Their expected queries have it, or one that keeps the same values. */
  readonly having: readonly Peer[];
  /** They read its table, and neither test its columns nor show them. */
  readonly lacking: readonly Peer[];
}

/** The suite's other open questions, passed or failed. Held-out ones are never among them. */
export class Peers {
  constructor(
    readonly others: readonly OpenQuestion[],
    readonly read: (sql: string) => Reading | undefined,
    readonly views: Definitions["views"] = [],
  ) {}

  /** The warehouse's views, each as a question in the words of its name. Those that a query reads are no evidence for it. */
  viewsBeside(query: Reading | undefined): Peers {
    const apart = this.views.filter(({ name }) => !query?.views.some((own) => sameName(own, name)));
    return new Peers(
      apart.map(({ name, sql }) => ({ question: name, sql })),
      this.read,
    );
  }

  reading(table: string): Peer[] {
    return this.others
      .filter(({ sql }) => hasName(sql, bareName(table)))
      .slice(0, MOST_READ)
      .flatMap(({ question, sql }) => {
        const expected = this.read(sql);
        return expected?.tables.some((source) => source.table === table) ? { question, expected } : [];
      });
  }

  /** `stored`: the column's values, by which `<> 2` and `IN (1, 4)` can be told to be one test. */
  usage(condition: Condition, stored: readonly Literal[] = []): Usage {
    const keys = condition.columns.map(({ key }) => key);
    const kept = ({ test, column }: Condition): string | undefined =>
      test.kind === "in" && stored.length > 0 && column?.key === condition.column?.key
        ? stored.map((value) => has(test.values, value) !== test.negated).join()
        : undefined;
    const isSame = (other: Condition): boolean =>
      other.key === condition.key || (kept(other) ?? "no") === kept(condition);
    const all = this.reading(condition.columns[0]?.table ?? "");
    return {
      having: all.filter(({ expected }) => expected.conditions.some(isSame)),
      lacking: all.filter(
        ({ expected }) => !keys.every((key) => expected.uses.some(({ column }) => column.key === key)),
      ),
    };
  }
}

export function questionsOf(peers: readonly Peer[]): string[] {
  return peers.map(({ question }) => question);
}
