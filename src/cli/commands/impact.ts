import { extname, join } from "node:path";
import { type ImpactOptions, reviewMigration } from "../../app/impact/review-migration.js";
import { type Output, Outputs } from "../../app/project/outputs.js";
import { InputError } from "../../core/errors.js";
import { LEVELS, type Level } from "../../impact/risk.js";
import { readTextFile } from "../../io/files/text-file.js";
import { impactFiles, impactKind, impactNames } from "../../reports/impact/files.js";
import { renderImpact } from "../../reports/impact/terminal.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

interface ImpactFlags extends Omit<ImpactOptions, "suites" | "onAnalysed"> {
  readonly suite?: readonly string[];
  readonly failOn?: Level;
  readonly out?: string;
  readonly report?: readonly string[];
}

export function impact(session: Session, file: string, flags: ImpactFlags): Promise<number> {
  return session.withWorkspace(async (workspace) => {
    const path = session.path(file);
    const sql = readTextFile(path, {
      megabytes: workspace.settings.limits.migrationMegabytes,
      advice: "Raise limits.migrationMegabytes in metamend.yaml.",
    });
    const out = flags.out === undefined ? undefined : session.path(flags.out);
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
    outputs.write(
      files.flatMap(({ path: name, content }) => targetsOf(name).map((target) => ({ ...target, content }))),
    );
    session.finish(result, renderImpact);
    if (out !== undefined) session.note(`Wrote ${files.length} files to ${out}.`);
    if (result.proposal) session.next("Keep the decision", `approve ${result.proposal}`);
    if (result.followUp) session.next("Once the rename is made, update the catalog", `proposals ${result.followUp}`);

    const { failOn } = flags;
    // What was not read could be of any level.
    const fails =
      failOn !== undefined && (result.unread.length > 0 || LEVELS.indexOf(result.risk.level) >= LEVELS.indexOf(failOn));
    if (fails)
      session.note(
        result.unread.length > 0
          ? "The gate is not met: not all of the migration could be checked."
          : `The gate is not met: the risk is ${result.risk.level}.`,
      );
    return result.opinion?.problem ? EXIT.outage : fails ? EXIT.failed : EXIT.ok;
  });
}
