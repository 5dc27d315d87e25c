import { existsSync } from "node:fs";
import { extname, join } from "node:path";
import { Option } from "commander";
import type { ImpactOptions } from "../../app/impact/review-migration.js";
import type { Output } from "../../app/project/outputs.js";
import type { Workspace } from "../../app/project/workspace.js";
import { InputError, raiseLimit } from "../../core/errors.js";
import type { Sides } from "../../impact/dbt/compare/pairs.js";
import { MIGRATION_DIALECTS } from "../../impact/migration/dialect.js";
import { model, several, wholeNumber } from "../arguments.js";
import type { Cli } from "../command.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

const LEVELS = ["low", "medium", "high", "critical"];

interface ImpactFlags extends Omit<ImpactOptions, "suites" | "onAnalysed"> {
  readonly dbt?: string;
  readonly state?: string;
  readonly suite?: readonly string[];
  readonly failOn?: string;
  readonly out?: string;
  readonly report?: readonly string[];
}

export function addImpact(program: Cli): void {
  program
    .add("impact", "show what a migration or a dbt change will hit, and who must act")
    .argument("[FILE]", "the migration, as a file of SQL statements")
    .option("--dbt <TARGET_DIR>", "review the dbt build in this target folder, in place of a migration")
    .option("--state <BASE_TARGET_DIR>", "with --dbt, compare it with the build in this target folder")
    .option("--platform <NAME>", "if a table's name fits several datasets, take the one on this platform")
    .addOption(
      new Option("--dialect <NAME>", "read the migration in this SQL dialect (default: the warehouse's)").choices(
        MIGRATION_DIALECTS,
      ),
    )
    .option("--hops <N>", "follow lineage for this many steps (default: impact.hops)", wholeNumber)
    .option("--suite <FILE>", "check this suite as well as those that were run here (repeatable)", several)
    .addOption(new Option("--fail-on <LEVEL>", "exit with 1 at this risk or above").choices(LEVELS))
    .option("--out <DIR>", "write the review, its manifest, a plan and dbt tests to this folder")
    .option("--report <FILE>", "write the review as .md or .json (repeatable)", several)
    .addOption(model())
    .runs(async (session, file: string | undefined, flags: ImpactFlags) => {
      const change = changeIn(file, flags);
      const { defaultSettings, SETTINGS_FILE } = await import("../../app/project/settings.js");
      const { dir } = session.place;
      // Two builds say all that their review needs.
      const isBare = typeof change !== "string" && existsSync(dir) && !existsSync(join(dir, SETTINGS_FILE));
      const settings = isBare ? defaultSettings() : undefined;
      return session.withWorkspace((workspace) => impact(session, workspace, change, flags), { settings });
    });
}

/** A migration's file, or two builds. */
function changeIn(file: string | undefined, { dbt, state, dialect }: ImpactFlags): string | Sides<string> {
  const refuse = (problem: string): never => {
    throw new InputError("usage", problem);
  };
  if (dbt === undefined && state === undefined) return file ?? refuse("Give a migration's file, or --dbt and --state.");
  if (file !== undefined) refuse("Give a migration's file or --dbt, and not both.");
  if (dialect !== undefined) refuse("--dialect is for a migration. A dbt build names its own.");
  return {
    before: state ?? refuse("--dbt needs --state: the target folder of the base branch's build."),
    after: dbt ?? refuse("--state needs --dbt: the target folder of the build that has the change."),
  };
}

async function impact(
  session: Session,
  workspace: Workspace,
  change: string | Sides<string>,
  flags: ImpactFlags,
): Promise<number> {
  const { reviewBuilds, reviewMigration } = await import("../../app/impact/review-migration.js");
  const { Outputs } = await import("../../app/project/outputs.js");
  const { readTextFile } = await import("../../io/files/text-file.js");
  const { impactFiles, impactKind, impactNames } = await import("../../reports/impact/files.js");
  const { renderImpact } = await import("../../reports/impact/terminal.js");
  const out = session.path(flags.out);
  const reports = (flags.report ?? []).map((given) => ({
    path: session.path(given),
    name: `impact${extname(given).toLowerCase()}`,
  }));
  if (reports.some(({ name }) => !/\.(md|json)$/.test(name)))
    throw new InputError("usage", "A report's name must end in .md or .json.");
  const targetsOf = (name: string): Output[] =>
    [...(out === undefined ? [] : [{ name, path: join(out, name) }]), ...reports]
      .filter((target) => target.name === name)
      .map((target) => ({ path: target.path, kind: impactKind(name) }));
  const suites = flags.suite?.map((given) => session.path(given)) ?? [];
  const inputs = (typeof change === "string" ? [change] : [change.before, change.after]).map((one) =>
    session.path(one),
  );
  const [path = "", changed = ""] = inputs;
  const outputs = new Outputs(workspace, [...inputs, ...suites]);
  const options: ImpactOptions = {
    ...flags,
    suites,
    onAnalysed: (analysis) => outputs.check(impactNames(analysis).flatMap(targetsOf)),
  };
  const limit = {
    megabytes: workspace.settings.limits.migrationMegabytes,
    advice: raiseLimit("migrationMegabytes", "Split it"),
  };

  const result = await (typeof change === "string"
    ? reviewMigration(workspace, readTextFile(path, limit), options)
    : reviewBuilds(workspace, { before: path, after: changed }, options));
  const files = impactFiles(result);
  outputs.write(files.flatMap(({ path: name, content }) => targetsOf(name).map((target) => ({ ...target, content }))));
  session.finish(result, renderImpact);
  if (out !== undefined) session.note(`Wrote ${files.length} files to ${out}.`);
  if (result.proposal) session.next("Keep the decision", `approve ${result.proposal}`);
  if (result.followUp) session.next("Once the rename is made, update the catalog", `proposals ${result.followUp}`);

  const [{ failOn }, { level }] = [flags, result.risk];
  // What was not read could be of any level.
  const unread = result.unread.length > 0;
  const fails = failOn !== undefined && (unread || LEVELS.indexOf(level) >= LEVELS.indexOf(failOn));
  const why = unread
    ? `not all of the ${result.dbt ? "change" : "migration"} could be checked`
    : `the risk is ${level}`;
  if (fails) session.note(`The gate is not met: ${why}.`);
  return result.opinion?.problem ? EXIT.outage : fails ? EXIT.failed : EXIT.ok;
}
