/** Data cannot be made to crowd one slot. No result depends on it. */
const SEED = (Math.random() * 2 ** 32) | 0;

/**
 * A hash table of the first row with each key. It holds only rows' numbers, and its user tells whether two rows are
 * alike. A Map would keep a million keys on the heap.
 */
export class FirstRows {
  readonly #bits: number;
  /** A row's number plus one, so that memory is touched only where a slot is used. */
  readonly #slots: Int32Array;

  /** It must be given no more than `rows` of them. */
  constructor(rows: number) {
    this.#bits = 33 - Math.clz32(rows);
    this.#slots = new Int32Array(2 ** this.#bits);
  }

  /** The first row that is like the one sought, or -1. With `own`, that row becomes the first where there is none. */
  find(hash: number, isLike: (row: number) => boolean, own = -1): number {
    const slots = this.#slots;
    let slot = Math.imul(hash, 0x9e3779b1) >>> (32 - this.#bits);
    for (let row = (slots[slot] ?? 0) - 1; row >= 0; row = (slots[slot] ?? 0) - 1) {
      if (isLike(row)) return row;
      slot = (slot + 1) & (slots.length - 1);
    }
    if (own >= 0) slots[slot] = own + 1;
    return own;
  }
}

export function mix(hash: number, next: number): number {
  const mixed = Math.imul(hash ^ next ^ SEED, 0x85ebca6b);
  return mixed ^ (mixed >>> 15);
}

export function hashText(text: string): number {
  let hash = SEED;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}
