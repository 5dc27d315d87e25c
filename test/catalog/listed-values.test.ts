import { expect, test } from "vitest";
import { listedValues } from "../../src/claims/listed-values.js";

test.each([
  ["'Blue', 'Red' or 'It''s'.", ["Blue", "Red", "It's"]],
  ["'A' = active, 'C' means closed; 'N' (new)", ["A=active", "C=closed", "N=new"]],
  ["'A' stands for paid in full;\n'B' stands for late", ["A=paid in full", "B=late"]],
  ["1: open; 2: closed and 3 = lost", ["1=open", "2=closed", "3=lost"]],
  ["M = monthly, Y (yearly)", ["M=monthly", "Y=yearly"]],
  ["One of: small, medium or large.", ["small", "medium", "large"]],
  ["The customer's and the shop's share, `kind = 'x'`.", []],
  ['Use this column for "weight".', []],
])("%j", (text, expected) => {
  expect(listedValues(text).map(({ value, meaning }) => (meaning ? `${value}=${meaning}` : value))).toEqual(expected);
});
