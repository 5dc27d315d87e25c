import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { readTextFile } from "../../src/io/files/text-file.js";
import { scratchFile } from "../support/scratch.js";

const read = (bytes) => readTextFile(scratchFile("f.csv", bytes));
const TEXTS = [
  "name\nJosé\n",
  "id,name\n1,José",
  "name\nSão\n",
  "name\nMálaga\n",
  "price\n£5\n",
  "- question: it’s €5?\n",
];

test.each([
  ["utf-8", false],
  ["utf-8", true],
  ["utf-16le", true],
  ["utf-16be", true],
  ["utf-16le", false],
  ["utf-32le", true],
  ["windows-1252", false],
])("a short file with hardly an accent reads as %s (with a mark: %s)", (encoding, addBOM) => {
  expect(TEXTS.map((text) => read(iconv.encode(text, encoding, { addBOM })))).toEqual(TEXTS);
});

test.each(["utf-8", "windows-1252"])("so does a long one in %s whose only accent is at its end", (encoding) => {
  expect(read(iconv.encode(`${"1,Ann\n".repeat(60_000)}2,José\n`, encoding)).slice(-7)).toBe("2,José\n");
});

test("an empty file is empty text", () => expect(read("")).toBe(""));

test("plain ASCII is text however it starts, unless it is a PDF", () => {
  expect(read("BMI\n22\n")).toBe("BMI\n22\n");
  expect(() => read("%PDF-1.4\n1 0 obj\n")).toThrow("this is not a text file");
});

test("other text that starts as a bitmap does is refused, and reads once it has the mark that the message asks for", () => {
  expect(() => read("BMI\n22 kg/m²\n")).toThrow("Save it as UTF-8 with a byte-order mark");
  expect(read("\uFEFFBMI\n22 kg/m²\n")).toBe("BMI\n22 kg/m²\n");
});
