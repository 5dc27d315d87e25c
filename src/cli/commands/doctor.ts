import { type Check, diagnoseSetup } from "../../app/project/doctor.js";
import { InputError } from "../../core/errors.js";
import { count } from "../../core/prose.js";
import { type Layout, lines } from "../../reports/terminal/layout.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

const UNTRIED =
  'No check failed, but nothing was written to DataHub. Before you approve, run "metamend doctor --round-trip URN".';

export async function doctor(session: Session, options: { roundTrip?: string }): Promise<number> {
  const { checks, errors, ready } = await session.withWorkspace(
    (workspace) => diagnoseSetup(workspace, options.roundTrip, (check) => session.show(check, renderCheck)),
    { recovers: false },
  );
  const failed = checks.filter(({ status }) => status === "fail").length;
  const passed = ready ? "Ready." : UNTRIED;
  session.finish({ ok: failed === 0, checks }, () => (failed === 0 ? passed : `${count(failed, "check")} failed.`));
  if (errors.some((error) => error instanceof InputError)) return EXIT.badInput;
  return errors.length > 0 ? EXIT.outage : failed > 0 ? EXIT.failed : EXIT.ok;
}

function renderCheck({ name, status, message, next }: Check, layout: Layout): string {
  const { color } = layout;
  const paint = { ok: color.green, warn: color.yellow, fail: color.red, skipped: color.dim }[status];
  return layout.table([[`${paint(status.padEnd(7))}  ${name.padEnd(12)}`, lines(message, next && color.cyan(next))]]);
}
