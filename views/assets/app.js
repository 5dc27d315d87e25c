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
    const { status, done, total, last } = JSON.parse(data);
    if (total > 0) Object.assign(job.querySelector("progress"), { max: total, value: done });
    if (!last)
      job.querySelector("[role=status]").textContent = words[status] ?? (total > 0 ? `${done} of ${total}` : "Working");
    else {
      events.close();
      location.replace(location.pathname);
    }
  });
}

for (const panel of document.querySelectorAll("details.panel")) {
  panel.querySelector("summary").addEventListener("click", (event) => {
    if (panel.open) return;
    event.preventDefault();
    panel.open = true;
    panel.querySelector("textarea, select, input:not([type=hidden])")?.focus();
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

addEventListener("keydown", (event) => {
  const typing = event.target.closest("textarea, select, input:not([type=checkbox])");
  if (event.key === "Escape" && typing) return event.target.closest("details.panel")?.querySelector("summary").focus();
  if (typing || submitting || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !shortcutsAreOn())
    return;
  const control = [...document.querySelectorAll("[data-key]")].find(
    ({ dataset }) => dataset.key === event.key.toLowerCase(),
  );
  if (!control) return;
  event.preventDefault();
  control.click();
});
