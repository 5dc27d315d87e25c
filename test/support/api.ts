import { setTimeout as sleep } from "node:timers/promises";

/** A client of the JSON routes. `finish` polls a job to its end. */
export function apiClient(address, token) {
  const call = async (path, body) => {
    const sent = body && { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body) };
    const response = await fetch(`${address}/api/v1${path}`, {
      headers: token ? { authorization: `Bearer ${token}` } : {},
      ...sent,
    });
    return { status: response.status, body: await response.json() };
  };
  const finish = async ({ body: job }) => {
    if (!["queued", "running", "cancelling"].includes(job.status)) return job;
    await sleep(100);
    return finish(await call(`/jobs/${job.id}`));
  };
  return { call, finish };
}

/** A client with a new token of this user's. */
export async function clientOf(user, ...scopes) {
  const boxes = Object.fromEntries(scopes.map((scope) => [scope, "on"]));
  const [token] = /mm_[\w-]+/.exec((await user.submit("/account/tokens", { name: "CI", ...boxes })).html);
  return { token, ...apiClient(user.url, token) };
}
