// Every page works without this. It adds live progress, shortcuts, and a guard against sending a form twice.

let submitting = false;
addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  if (submitting) event.preventDefault();
  submitting = true;
});
addEventListener("pageshow", () => {
  submitting = false;
});

document.querySelector("form[data-automatic]")?.requestSubmit();

const switcher = document.querySelector(".switcher");
addEventListener("click", ({ target }) => switcher?.contains(target) || switcher?.removeAttribute("open"));
switcher?.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  switcher.open = false;
  switcher.querySelector("summary").focus();
});

const job = document.querySelector("[data-events]");
if (job) {
  const events = new EventSource(job.dataset.events);
  const words = { queued: "Waiting for its turn", cancelling: "Stopping" };
  // A browser gives up for good after an error's page, such as a proxy sends while its server restarts.
  events.addEventListener(
    "error",
    () => events.readyState === EventSource.CLOSED && setTimeout(() => location.reload(), 3000),
  );
  events.addEventListener("message", ({ data }) => {
    const { title, status, done, total, last } = JSON.parse(data);
    job.querySelector("h1").textContent = title;
    if (total > 0) Object.assign(job.querySelector("progress"), { max: total, value: done });
    if (!last)
      job.querySelector("[role=status]").textContent = words[status] ?? (total > 0 ? `${done} of ${total}` : "Working");
    else {
      events.close();
      location.replace(location.pathname + location.search);
    }
  });
}

function openPanel(panel) {
  panel.open = true;
  panel.querySelector("textarea, select, input:not([type=hidden])")?.focus();
}

for (const panel of document.querySelectorAll("details.panel")) {
  panel.querySelector("summary").addEventListener("click", (event) => {
    if (panel.open) return;
    event.preventDefault();
    openPanel(panel);
  });
}

for (const button of document.querySelectorAll("[data-copy]")) {
  const box = document.getElementById(button.dataset.copy);
  // A page that is served without HTTPS has no clipboard, and its box can still be selected.
  button.hidden = !navigator.clipboard;
  box.addEventListener("focus", () => box.select());
  button.addEventListener("click", async () => {
    const copied = await navigator.clipboard.writeText(box.value).catch(() => false);
    if (copied === false) box.focus();
    else button.textContent = "Copied";
  });
}

const shortcutsAreOn = () => localStorage.getItem("shortcuts") !== "off";
const showShortcuts = () => document.body.classList.toggle("shortcuts", shortcutsAreOn());
showShortcuts();

const toggle = document.querySelector("[data-shortcuts]");
if (toggle) {
  toggle.hidden = false;
  toggle.control.checked = shortcutsAreOn();
  toggle.addEventListener("change", () => {
    localStorage.setItem("shortcuts", toggle.control.checked ? "on" : "off");
    showShortcuts();
  });
}

// Someone who types with the cursor in no box must not decide anything. So a key that leaves the page counts only if
// it stands alone: no other came just before it, on this page or the last, and none follows at once.
const QUIET = { before: 500, after: 250 };
let aboutToAct;

addEventListener("keydown", (event) => {
  const typing = event.target.closest("textarea, select, input:not([type=checkbox])");
  if (event.key === "Escape" && typing) return event.target.closest("details.panel")?.querySelector("summary").focus();
  if (event.key.length > 1 || event.ctrlKey || event.metaKey || event.altKey || !shortcutsAreOn()) return;
  const alone = Date.now() - Number(sessionStorage.getItem("lastKey")) > QUIET.before;
  sessionStorage.setItem("lastKey", Date.now());
  clearTimeout(aboutToAct);
  if (typing || submitting || event.repeat) return;
  const control = [...document.querySelectorAll("[data-key]")].find(
    ({ dataset }) => dataset.key === event.key.toLowerCase(),
  );
  if (!control) return;
  event.preventDefault();
  if (control.matches("summary")) openPanel(control.parentElement);
  else if (control.matches("[href^='#']")) document.querySelector(control.hash).focus();
  else if (alone) aboutToAct = setTimeout(() => control.click(), QUIET.after);
});
