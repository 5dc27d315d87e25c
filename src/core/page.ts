const PAGE_SIZE = 50;

/** One page of a long list. Pages count from 1. */
export interface Page<T> {
  readonly items: readonly T[];
  readonly number: number;
  readonly more: boolean;
}

/** `read` is asked for one item too many, which shows whether there is a next page without counting them all. */
export async function readPage<T>(
  number: number,
  read: (offset: number, limit: number) => Promise<readonly T[]> | readonly T[],
): Promise<Page<T>> {
  const items = await read((number - 1) * PAGE_SIZE, PAGE_SIZE + 1);
  return { items: items.slice(0, PAGE_SIZE), number, more: items.length > PAGE_SIZE };
}

export function pageOf<T>(all: readonly T[], number: number): Promise<Page<T>> {
  return readPage(number, (offset, limit) => all.slice(offset, offset + limit));
}
