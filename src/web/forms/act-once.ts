import { hoursFromNow } from "../../accounts/random-token.js";
import { findVisitor } from "../../accounts/sessions.js";
import type { Answer } from "../answer.js";
import type { Exchange } from "../exchange.js";
import { SentForm } from "./sent-form.js";

/** After this, a page that answered a form is out of date, and a secret on it has had its showing. */
const PAGE_HOURS = 0.25;

/**
 * Acts on a form, unless the same one from the same showing of its page was acted on. It then answers as it did before.
 * A refusal is not remembered, so that form can be sent again. `admit` refuses whoever may not send it now.
 */
export function actOnce(
  exchange: Exchange,
  admit: () => Answer | undefined,
  act: () => Promise<Answer>,
): Promise<Answer> {
  const { serving, request, form, upload, visitor } = exchange;
  const { site, log } = serving;
  const store = visitor ? site.store(visitor.membership.workspace) : site.project.store;
  const content = [request.originalUrl, Object.entries(form).sort(), [...(upload?.digests ?? [])].sort()];
  const sent = new SentForm<Answer>(store, site.vault, content);
  return sent.alone(async () => {
    const earlier = await sent.earlier();
    // A second click drops the answer to the first, and with it the cookie of the session that it began.
    const begun = earlier && sessionOf(earlier.answer);
    if (begun && (await findVisitor(site.db, begun))) return earlier.answer;
    const turnedAway = admit();
    if (turnedAway) return turnedAway;
    if (earlier && !begun) return again(exchange, earlier.answer, earlier.at);
    const answer = await act();
    // It is done by now, and must not be told as a failure.
    if (wasTaken(answer)) await sent.remember(answer).catch(log.error);
    return answer;
  });
}

function sessionOf(answer: Answer): string | null | undefined {
  return "redirect" in answer ? answer.session : undefined;
}

/** Signing out is left out, since it must end whichever session there is. */
function wasTaken(answer: Answer): boolean {
  return "redirect" in answer ? answer.session !== null : "html" in answer && answer.status < 400;
}

async function again(exchange: Exchange, answer: Answer, at: string): Promise<Answer> {
  if (!("html" in answer)) return answer;
  if (at < hoursFromNow(-PAGE_HOURS))
    return exchange.render({ view: "sent-already", title: "That is done already", data: { back: exchange.page } });
  const formToken = exchange.newFormToken();
  return { ...answer, formToken, html: answer.html.replaceAll(answer.formToken, formToken) };
}
