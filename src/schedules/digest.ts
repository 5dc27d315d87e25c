import { groupBy, unique } from "../core/collections.js";
import { NEWS_KINDS, type News, type NewsKind, pathWith } from "./news.js";

const MAX_GROUPS = 50;
const MAX_ITEMS = 20;

export interface DigestItem extends Omit<News, "owners"> {
  /** Null where the server's address is not known. */
  readonly url: string | null;
}

export interface Listed {
  readonly items: readonly DigestItem[];
  /** How many were left out. */
  readonly more: number;
}

/** What has changed since a schedule's last time. With a `text`, this is the webhook's body. */
export interface Digest {
  /** The same each time that it is sent. */
  readonly id: string;
  readonly event: "digest";
  readonly at: string;
  readonly workspace: string;
  readonly schedule: { readonly id: string; readonly name: string; readonly url: string | null };
  /** There was no last time, so it has all that is wrong now. */
  readonly first: boolean;
  /** Of everything, also what the lists leave out. */
  readonly counts: Readonly<Partial<Record<NewsKind, number>>>;
  /** What is about no table. */
  readonly general: readonly DigestItem[];
  /** By name, and last those with no owner. What has two owners stands under both. */
  readonly groups: readonly (Listed & { readonly owner: string | null })[];
  /** How many owners were left out. */
  readonly moreOwners: number;
}

export interface Heading extends Pick<Digest, "id" | "at" | "workspace" | "first"> {
  readonly schedule: { readonly id: string; readonly name: string };
  /** The server's. */
  readonly address: string | undefined;
}

export function buildDigest({ address, schedule, ...heading }: Heading, all: readonly News[]): Digest {
  const urlOf = (path: string) => (address ? address + pathWith(path, { workspace: heading.workspace }) : null);
  const item = ({ owners: _, ...news }: News): DigestItem => ({ ...news, url: urlOf(news.path) });
  const news = all.toSorted((a, b) => NEWS_KINDS.indexOf(a.kind) - NEWS_KINDS.indexOf(b.kind));
  const placed = news.flatMap((one) =>
    (one.owners?.length === 0 ? [null] : unique(one.owners ?? [])).map((owner) => ({ owner, one })),
  );
  const groups = [...groupBy(placed, ({ owner }) => owner)].map(([owner, own]) => ({
    owner,
    items: own.slice(0, MAX_ITEMS).map(({ one }) => item(one)),
    more: Math.max(0, own.length - MAX_ITEMS),
  }));
  const owned = groups
    .filter(({ owner }) => owner !== null)
    .sort((a, b) => String(a.owner).localeCompare(String(b.owner), "en"));
  const counts = [...groupBy(news, ({ kind }) => kind)].map(([kind, same]) => [
    kind,
    same.reduce((sum, { count }) => sum + count, 0),
  ]);
  return {
    ...heading,
    event: "digest",
    schedule: { id: schedule.id, name: schedule.name, url: urlOf(`/schedules/${schedule.id}`) },
    counts: Object.fromEntries(counts),
    general: news.filter(({ owners }) => owners === null).map(item),
    groups: [...owned.slice(0, MAX_GROUPS), ...groups.filter(({ owner }) => owner === null)],
    moreOwners: Math.max(0, owned.length - MAX_GROUPS),
  };
}
