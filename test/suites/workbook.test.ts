import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readSuite } from "../../src/suites/read-suite.js";
import { scratchFile } from "../support/scratch.js";

const links = (...targets) =>
  `<Relationships>${targets.map(([kind, to]) => `<Relationship Id="${kind}" Type="urn:x/${kind}" Target="${to}"/>`).join("")}</Relationships>`;

/** A workbook from its XML, for what no spreadsheet library writes. */
function book({ rows, strings = [], styles = "", settings = "", prefix = "" }) {
  const parts = {
    "_rels/.rels": links(["officeDocument", "/xl/book.xml"]),
    "xl/_rels/book.xml.rels": links(
      ["worksheet", "/xl/One.xml"],
      ["sharedStrings", "texts.xml"],
      ["styles", "../looks.xml"],
    ),
    "xl/book.xml": `<workbook>${settings}<sheets><sheet name="Q&amp;A" rel:id="worksheet"/></sheets></workbook>`,
    "xl/one.xml": `<worksheet><sheetData>${rows}</sheetData></worksheet>`.replace(/<\/?/g, `$&${prefix}`),
    "xl/texts.xml": `<sst>${strings.map((item) => `<si>${item}</si>`).join("")}</sst>`,
    "looks.xml": `<styleSheet>${styles}</styleSheet>`,
  };
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))));
}

const cell = (text, at) => `<c${at ? ` r="${at}"` : ""} t="inlineStr"><is><t>${text}</t></is></c>`;
const row = (...cells) => `<row>${cells.map((text) => (text.startsWith("<") ? text : cell(text))).join("")}</row>`;
const read = (parts) => readSuite(scratchFile("s.xlsx", book(parts)), { maxQuestions: 50, maxMegabytes: 1 });
const [HEADER, BODY] = [row("id", "question", "sql"), row("a", "Domes?", "SELECT 1")];

test.each([
  ["no cell that says where it stands", { rows: HEADER + BODY }],
  [
    "only some that do",
    { rows: row("id", cell("question", "D1"), "sql") + row("a", "<c/>", "<c/>", "Domes?", cell("SELECT 1", "E2")) },
  ],
  ["a stray cell far below", { rows: `${HEADER}${BODY}<row r="1000000">${cell("?", "WXY1000000")}</row>` }],
  ["a remark at the side", { rows: HEADER + row("a", "Domes?", "SELECT 1", cell("hm", "XFD2")) }],
  ["formatted empty rows", { rows: HEADER + '<row><c s="0"/></row>'.repeat(500) + BODY }],
  ["its header repeated", { rows: HEADER + HEADER + BODY }],
  ["a namespace prefix", { rows: HEADER + BODY, prefix: "x:" }],
  ["a formula", { rows: HEADER + row("a", "Domes?", '<c t="str"><f>A9&amp;1</f><v>SELECT 1</v></c>') }],
  [
    "rich text with a phonetic guide",
    {
      rows: HEADER + row("a", '<c t="s"><v>0</v></c>', "SELECT 1"),
      strings: ["<r><t>Do</t></r>\n<r><t>mes?</t></r><rPh><t>x</t></rPh>"],
    },
  ],
])("reads a workbook with %s", async (_, parts) => {
  expect(await read(parts)).toMatchObject({
    questions: [{ id: "a", question: "Domes?", sql: ["SELECT 1"] }],
    notes: [],
  });
});

test("a cell reads as it is shown", async () => {
  const number = (value, style) => `<c s="${style}"><v>${value}</v></c>`;
  const styles = `<numFmts><numFmt numFmtId="170" formatCode="000"/><numFmt numFmtId="171" formatCode="0 &quot;days&quot;"/></numFmts>
    <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
    <cellXfs>${[0, 9, 14, 170, 171].map((id) => `<xf numFmtId="${id}"/>`).join("")}</cellXfs>`;
  const rows = [
    row("id", "question", "tolerance", "tags", "holdout"),
    row(
      number(7, 3),
      "&#128301; a_x000D_\nb &amp;#128301;",
      number("0.07", 1),
      number(45658, 2),
      '<c t="b"><v>1</v></c>',
    ),
    row(number("1.1000000000000001", 0), "c", number(2, 4)),
  ].join("");
  expect((await read({ rows, styles })).questions).toMatchObject([
    { id: "007", question: "🔭 a\nb &#128301;", tolerance: { relative: 0.07 }, tags: ["2025-01-01"], holdout: true },
    { id: "1.1", tolerance: { absolute: 2 } },
  ]);
  expect((await read({ rows, styles, settings: '<workbookPr date1904="1"/>' })).questions[0].tags).toEqual([
    "2029-01-02",
  ]);
});

const UNPACKED = "s.xlsx: unpacked, the workbook is larger than 1 MB. Raise limits.suiteMegabytes";

test.each([
  ["unpacks past the limit", { rows: HEADER + row("a", "b".repeat(2 ** 20)) }, UNPACKED],
  [
    "repeats one text past it",
    { rows: row("question") + row('<c t="s"><v>0</v></c>').repeat(40), strings: [`<t>${"b".repeat(2 ** 15)}</t>`] },
    UNPACKED,
  ],
  ["has too many questions", { rows: row("question") + row("a").repeat(51) }, "more than 50 questions"],
  ["has broken XML", { rows: `${HEADER}<row>` }, "s.xlsx: not a readable .xlsx workbook"],
  [
    "lacks a question",
    { rows: `${HEADER}<row r="9">${cell("a")}</row>${row("b")}` },
    's.xlsx[Q&A]:9: "question" is missing',
  ],
])("refuses a workbook that %s", async (_, parts, message) => {
  await expect(read(parts)).rejects.toThrow(message);
});
