import { type Step, withStep } from "../../core/errors.js";
import { type Notice, Outbox, type Unsent } from "../../incidents/outbox.js";
import { StoredIncidents } from "../../incidents/stored-incidents.js";
import { parseHttpUrl, postJson } from "../../io/net/http.js";
import { noReply } from "../../io/net/no-reply.js";
import type { Proposal } from "../../proposals/proposal.js";
import type { Workspace } from "../project/workspace.js";

const CHECK_WEBHOOK = { sentence: "", web: "Check its URL, and that it is up." };

/** Sends what the outbox holds, and gives what is left in it. A webhook that is down is no error. */
export async function notify(workspace: Workspace): Promise<Unsent[]> {
  const { store, settings, place } = workspace;
  const outbox = new Outbox(store);
  const { webhook } = settings.incidents;
  if (!webhook) return outbox.unsent();
  const url = parseHttpUrl(webhook, "incidents.webhook");
  const timeoutSeconds = settings.limits.webhookSeconds;
  await outbox.deliver(async (notice) => {
    // A webhook's secret is often its path, so only its host is ever shown.
    const failed = (cause: string, step: Step | undefined): string =>
      withStep(`The webhook at ${url.host} did not take it: ${cause}`, step, workspace.audience);
    try {
      const { status } = await postJson(url, notice, {
        headers: { "idempotency-key": notice.id },
        timeoutSeconds,
        env: place.env,
        fence: place.guest?.fence,
      });
      return status >= 200 && status < 300 ? null : failed(`HTTP ${status}.`, CHECK_WEBHOOK);
    } catch (error) {
      const { cause, step } = noReply(error, timeoutSeconds, CHECK_WEBHOOK);
      return failed(cause, step);
    }
  });
  return outbox.unsent();
}

/** Puts an applied repair's notice in the outbox. Call it in the transaction that marks it applied. */
export async function announce(
  store: Workspace["store"],
  { id, repair, gap, changes, decidedBy, decidedAt }: Proposal,
): Promise<void> {
  if (!repair) return;
  const { inspection } = await new StoredIncidents(store).get(repair.incidents[0] ?? "");
  const notice: Notice = {
    id: `${id}-approved`,
    event: "repair_approved",
    text: `${decidedBy} approved a repair of ${gap.table}, which now awaits validation. Its files are in ${repair.folder}.`,
    at: decidedAt ?? "",
    table: gap.table,
    owners: inspection?.dataset?.owners ?? [],
    incidents: repair.incidents,
    proposal: id,
    files: changes.flatMap(({ kind, name }) => (kind === "file" && name) || []),
  };
  await new Outbox(store).add(notice);
}
