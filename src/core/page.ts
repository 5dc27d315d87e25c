const PAGE_SIZE = 50;

/** One page of a long list. Pages count from 1. */
export interface Page<T> {
  readonly items: readonly T[];
  readonly number: number;
  readonly more: boolean;
}

type Read<T> = (offset: number, limit: number) => Promise<readonly T[]> | readonly T[];

/** Empty past the end of the list, so that a program which turns the pages comes to a stop. */
export async function readExactPage<T>(number: number, read: Read<T>): Promise<Page<T>> {
  // One item too many shows whether there is a next page, without counting them all.
  const items = await read((number - 1) * PAGE_SIZE, PAGE_SIZE + 1);
  return { items: items.slice(0, PAGE_SIZE), number, more: items.length > PAGE_SIZE };
}

/** For a person. Past the end of the list it gives the last page, since an empty one would say that there is nothing. */
export async function readPage<T>(number: number, read: Read<T>): Promise<Page<T>> {
  const wanted = await readExactPage(number, read);
  if (wanted.items.length > 0 || number === 1) return wanted;
  let [last, empty] = [1, number];
  while (empty - last > 1) {
    const middle = (last + empty) >> 1;
    if ((await read((middle - 1) * PAGE_SIZE, 1)).length > 0) last = middle;
    else empty = middle;
  }
  return readExactPage(last, read);
}

export function pageOf<T>(all: readonly T[], number: number): Promise<Page<T>> {
  return readPage(number, slicesOf(all));
}

export function slicesOf<T>(all: readonly T[]): Read<T> {
  return (offset, limit) => all.slice(offset, offset + limit);
}

/** The number of the page that has the item at this place, from 0. */
export function pageHolding(place: number): number {
  return Math.floor(place / PAGE_SIZE) + 1;
}
