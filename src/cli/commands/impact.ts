import { extname, join } from "node:path";
import { Option } from "commander";
import type { ImpactOptions } from "../../app/impact/review-migration.js";
import type { Output } from "../../app/project/outputs.js";
import type { Workspace } from "../../app/project/workspace.js";
import { InputError, raiseLimit } from "../../core/errors.js";
import { MIGRATION_DIALECTS } from "../../impact/migration/dialect.js";
import { model, several, wholeNumber } from "../arguments.js";
import type { Cli } from "../command.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

const LEVELS = ["low", "medium", "high", "critical"];

interface ImpactFlags extends Omit<ImpactOptions, "suites" | "onAnalysed"> {
  readonly suite?: readonly string[];
  readonly failOn?: string;
  readonly out?: string;
  readonly report?: readonly string[];
}

export function addImpact(program: Cli): void {
  program
    .add("impact <FILE>", "review a migration: what it will hit, who must act, and a safer order")
    .option("--platform <NAME>", "where a table's name fits several datasets, the one on this platform")
    .addOption(new Option("--dialect <NAME>", "the migration's (default: the warehouse's)").choices(MIGRATION_DIALECTS))
    .option("--hops <N>", "how far to follow lineage (default: impact.hops)", wholeNumber)
    .option("--suite <FILE>", "a suite to check, beside those that were run here (repeatable)", several)
    .addOption(new Option("--fail-on <LEVEL>", "exit with 1 at this risk or above").choices(LEVELS))
    .option("--out <DIR>", "write the review, its manifest, a plan and dbt tests there")
    .option("--report <FILE>", "write the review as .md or .json (repeatable)", several)
    .addOption(model())
    .inProject(impact);
}

async function impact(session: Session, workspace: Workspace, file: string, flags: ImpactFlags): Promise<number> {
  const { reviewMigration } = await import("../../app/impact/review-migration.js");
  const { Outputs } = await import("../../app/project/outputs.js");
  const { readTextFile } = await import("../../io/files/text-file.js");
  const { impactFiles, impactKind, impactNames } = await import("../../reports/impact/files.js");
  const { renderImpact } = await import("../../reports/impact/terminal.js");
  const [path, out] = [session.path(file), session.path(flags.out)];
  const sql = readTextFile(path, {
    megabytes: workspace.settings.limits.migrationMegabytes,
    advice: raiseLimit("migrationMegabytes", "Split it"),
  });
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
  const outputs = new Outputs(workspace, [path, ...suites]);

  const result = await reviewMigration(workspace, sql, {
    ...flags,
    suites,
    onAnalysed: (analysis) => outputs.check(impactNames(analysis).flatMap(targetsOf)),
  });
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
  const why = unread ? "not all of the migration could be checked" : `the risk is ${level}`;
  if (fails) session.note(`The gate is not met: ${why}.`);
  return result.opinion?.problem ? EXIT.outage : fails ? EXIT.failed : EXIT.ok;
}
