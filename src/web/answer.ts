import { setTimeout as sleep } from "node:timers/promises";
import type { Response } from "express";
import type { Reply, View } from "./route.js";
import type { Serving } from "./serving.js";

const EVENT_MILLISECONDS = 200;

/** A reply with its page rendered. `formToken` is the one in that page's forms. */
export type Answer =
  Exclude<Reply, View> | { readonly html: string; readonly status: number; readonly formToken: string };

export async function send(answer: Answer, response: Response, { cookies, closing }: Serving): Promise<void> {
  response.set("cache-control", "no-store");
  if ("redirect" in answer) {
    if (answer.session !== undefined) cookies.setSession(response, answer.session);
    response.redirect(303, answer.redirect);
  } else if ("download" in answer) response.attachment(answer.name).send(answer.download);
  else if ("events" in answer) await stream(answer.events, response, closing);
  else response.status(answer.status).send(answer.html);
}

/** If this server goes, the browser connects again, to any other. */
async function stream(
  next: () => Promise<{ readonly last: boolean }>,
  response: Response,
  closing: AbortSignal,
): Promise<void> {
  response.writeHead(200, { "content-type": "text/event-stream", "x-accel-buffering": "no" });
  for (let sent = ""; !response.closed && !closing.aborted; await sleep(EVENT_MILLISECONDS)) {
    const event = await next();
    const text = `data: ${JSON.stringify(event)}\n\n`;
    if (text !== sent) response.write(text);
    sent = text;
    if (event.last) break;
  }
  response.end();
}
