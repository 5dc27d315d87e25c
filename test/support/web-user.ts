import { setTimeout as sleep } from "node:timers/promises";

export const PASSWORD = "a long enough passphrase";

/** A browser with no script: it keeps cookies, follows redirects, and reloads a job's page until the job ends. */
export class WebUser {
  cookies = new Map();

  constructor(url) {
    this.url = url;
  }

  /** One request, as it is. */
  async send(path, init = {}) {
    const cookie = [...this.cookies].map((pair) => pair.join("=")).join("; ");
    const response = await fetch(this.url + path, {
      ...init,
      redirect: "manual",
      headers: { cookie, ...init.headers },
    });
    for (const line of response.headers.getSetCookie()) this.cookies.set(...line.split(";")[0].split("="));
    const html = await response.text();
    const text = html
      .replaceAll("<wbr>", "")
      .replace(/<[^>]*>/g, " ")
      .replace(/\s+/g, " ")
      .replaceAll("&#39;", "'")
      .replaceAll("&#34;", '"');
    return {
      path,
      status: response.status,
      headers: response.headers,
      location: response.headers.get("location"),
      html,
      text,
    };
  }

  async follow(first) {
    let page = first;
    // Each reload costs the server a page, so the pauses grow.
    for (let pause = 100; page.location || page.html.includes("data-events"); pause = Math.min(pause * 1.2, 500)) {
      if (!page.location) await sleep(pause);
      page = await this.send(page.location ?? page.path);
    }
    return page;
  }

  async get(path) {
    return this.follow(await this.send(path));
  }

  async token() {
    return tokenIn(await this.get("/account"));
  }

  /** Posts a form, and stops at the first answer. A field whose value is a File, or a list of them, makes it multipart. */
  async post(path, fields = {}) {
    const entries = Object.entries({ _csrf: fields._csrf ?? (await this.token()), ...fields }).flatMap(
      ([name, value]) => [value].flat().map((one) => [name, one]),
    );
    const body = entries.some(([, value]) => value instanceof File) ? new FormData() : new URLSearchParams();
    for (const [name, value] of entries) body.append(name, value);
    return this.send(path, { method: "POST", body });
  }

  async submit(path, fields) {
    return this.follow(await this.post(path, fields));
  }

  async signUp(email, path = "/sign-up") {
    await this.submit(path, { email, password: PASSWORD });
    return this;
  }
}

/** The first id with this prefix in a page's links. */
export const idIn = ({ html }, prefix) => new RegExp(`[/=](${prefix}-[0-9a-f]{10})`).exec(html)[1];
/** Give it as `_csrf` to send a form from that very page. */
export const tokenIn = ({ html }) => /name="_csrf" value="([^"]+)"/.exec(html)[1];
export const digestIn = ({ html }) => /name="digest" value="(\w+)"/.exec(html)[1];
