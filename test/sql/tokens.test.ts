import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { tokenize } from "../../src/sql/tokens.js";

test.each([
  ["sqlite", "'a''b' \"c\"\"d\" `e``f` [g]] 'h", ["'a''b'", '"c""d"', "`e``f`", "[g]", "]", "'h"]],
  ["sqlite", "1 1. .5 1.5e-3 1e 1.2.3 .", ["1", "1.", ".5", "1.5e-3", "1", "e", "1.2", ".3", "."]],
  ["sqlite", "a -- b\rc\nd", ["a", "d"]],
  ["duckdb", "a -- b\rc /* /* d */ */ 𝒳y😀", ["a", "c", "𝒳y", "😀"]],
  ["postgres", "$$a$b$$ $é$ $$ $é$ $1 $x $y$z", ["$$a$b$$", "$é$ $$ $é$", "$", "1", "$", "x", "$y$z"]],
  ["postgres", "E'a\\'' -- b\n -- c\n'd\\'' 'e\\' f", ["E'a\\'' -- b\n -- c\n'd\\''", "'e\\'", "f"]],
  ["postgres", "e'a'\n-- 'b'", ["e'a'"]],
  ["mysql", "'a\\'b' \"c\\\"d\" 1--2 -- e\n# f\n'g\\", ["'a\\'b'", '"c\\"d"', "1", "-", "-", "2", "'g\\"]],
])("%s ends each token of %j where the engine does", (dialect, sql, texts) => {
  expect(tokenize(sql, dialect).map(({ start, end }) => sql.slice(start, end))).toEqual(texts);
});

/** The dialect; the token's kind, or null for what is skipped; its opening, the piece that is repeated, and its close. */
const GIANTS = [
  ["sqlite", "string", "'", "''", "'"],
  ["sqlite", "quoted", '"', "x", '"'],
  ["sqlite", "quoted", "`", "x", "`"],
  ["sqlite", "quoted", "[", "я", "]"],
  ["sqlite", "number", "", "1", ""],
  ["sqlite", "number", "1.", "1", ""],
  ["sqlite", "number", "1e", "1", ""],
  ["sqlite", "word", "", "я", ""],
  ["sqlite", null, "", " ", ""],
  ["sqlite", null, "--", "я", "\n"],
  ["sqlite", null, "/*", "*", "*/"],
  ["postgres", "string", "e'", "x", "'"],
  ["postgres", "string", "e'", "\\'", "'"],
  ["postgres", "string", "e'a'", " ", "\n'b'"],
  ["postgres", "string", "e'a'", "--\n", "'b'"],
  ["postgres", "string", "e'", "'\n'", "'"],
  ["postgres", "string", "$$", "я", "$$"],
  ["postgres", "word", "", "я", ""],
  ["postgres", null, "--", "я", "\n"],
  ["postgres", null, "/*", "/**/", "*/"],
  ["mysql", "string", "'", "x", "'"],
  ["mysql", "string", "'", "\\n", "'"],
  ["mysql", "string", '"', '\\"', '"'],
  ["mysql", null, "#", "я", "\n"],
];

// Node stops optimising patterns once a process has compiled many, and then even a plain loop takes stack.
test("a token of any length is read whole, also where patterns are not optimised", async () => {
  const script = `
    import { tokenize } from "./dist/sql/tokens.js";
    const kinds = (sql, dialect) => tokenize(sql + ";", dialect).map(({ kind }) => kind);
    const giants = JSON.parse(process.argv[1]).map(([dialect, , opening, piece, close]) =>
      kinds(opening + piece.repeat(18e6 / piece.length) + close, dialect));
    console.log(JSON.stringify([giants, kinds(("$" + "я".repeat(9e6) + "$").repeat(2), "postgres")]));`;
  const flags = ["--no-regexp-optimization", "--input-type=module"];
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, "-e", script, JSON.stringify(GIANTS)]);
  expect(JSON.parse(stdout)).toEqual([
    GIANTS.map(([, kind]) => (kind ? [kind, "symbol"] : ["symbol"])),
    ["string", "symbol"],
  ]);
});
