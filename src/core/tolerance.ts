/** How far a number may be from the expected one: by an amount, or by a share of it. */
export type Tolerance =
  { readonly absolute: number; readonly relative?: never } | { readonly relative: number; readonly absolute?: never };

/** As a suite's file has it: a bare number, or a percentage. */
export function writeTolerance({ absolute, relative }: Tolerance): number | string {
  return relative === undefined ? absolute : `${Number((relative * 100).toPrecision(15))}%`;
}
