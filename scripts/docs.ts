// Writes the manual's tables of commands and settings from the code.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { z } from "zod";
import { settingsSchema } from "../src/app/project/settings-schema.js";
import { createProgram } from "../src/cli/program.js";

type Row = readonly string[];

const code = (text: string): string => `\`${text}\``;

function commandRows(parent: Command, path: readonly string[] = []): Row[] {
  return parent.commands.flatMap((command) => {
    const names = [...path, command.name()];
    if (command.commands.length > 0) return commandRows(command, names);
    const needed = command.options.filter(({ mandatory }) => mandatory).map(({ flags }) => flags);
    const usage = [...names, command.usage().replace("[options]", ""), ...needed].join(" ");
    const does = command.summary() || command.description();
    return [[code(usage.replace(/[<>]/g, "").replace(/ +/g, " ").trim()), does.replace(/^./, (c) => c.toUpperCase())]];
  });
}

/** A described setting is one row, whatever is inside it. Any other must be a section. */
function settingRows(setting: z.ZodType, path: readonly string[] = []): Row[] {
  const { description, unset } = setting.meta() ?? {};
  if (description) return [[code(path.join(".")), typeof unset === "string" ? unset : defaultOf(setting), description]];
  const section = setting instanceof z.ZodPrefault || setting instanceof z.ZodOptional ? setting.unwrap() : setting;
  if (!(section instanceof z.ZodObject)) throw new Error(`The setting ${path.join(".")} has no description.`);
  return Object.entries(section.shape).flatMap(([name, inner]) => settingRows(inner, [...path, name]));
}

function defaultOf(setting: z.ZodType): string {
  const value = setting.parse(undefined);
  if (Array.isArray(value)) return value.length > 0 ? code(`[${value.join(", ")}]`) : "";
  if (typeof value === "number") return String(value);
  return typeof value === "string" || typeof value === "boolean" ? code(String(value)) : "";
}

function table(head: Row, rows: readonly Row[]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => cells.join(" | ").replaceAll("  ", " ")).join("\n");
}

/** Each page as it should be, by its path. */
export function generatedPages(): Map<string, string> {
  const tables = {
    "docs/commands.md": table(["Command", "What it does"], commandRows(createProgram(process))),
    "docs/settings.md": table(["Setting", "Default", "Meaning"], settingRows(settingsSchema)),
  };
  return new Map(
    Object.entries(tables).map(([path, text]) => {
      const [, before, after] = /^(.*<!-- generated.*?-->).*(<!-- end -->.*)$/s.exec(readFileSync(path, "utf8")) ?? [];
      if (!before) throw new Error(`${path} has lost the markers around its table.`);
      return [path, `${before}\n\n${text}\n\n${after}`];
    }),
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  for (const [path, text] of generatedPages()) writeFileSync(path, text);
