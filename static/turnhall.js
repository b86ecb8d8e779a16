// Conveniences only: every page works without this file.

for (const select of document.querySelectorAll("select[data-guess-zone]")) {
  if (select.querySelector("option[selected]:not([value=''])")) continue;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

for (const button of document.querySelectorAll("button[data-copy]")) {
  const input = document.getElementById(button.dataset.copy);
  input.addEventListener("focus", () => input.select());
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(input.value);
    button.textContent = "Copied";
  });
}

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
}, true);

// The server acts once on a double tap. This spares the reader its second answer.
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.timeStamp - (event.target.sentAt ?? -Infinity) < 1500) event.preventDefault();
  else event.target.sentAt = event.timeStamp;
});

// A hidden tab does not poll, and nothing is redrawn under the reader's cursor.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (!event.target.getAttribute("hx-trigger")?.startsWith("every")) return;
  if (document.hidden || document.activeElement.matches("#board input")) event.preventDefault();
});

// Redrawing a button between its press and its release would lose the click. The next poll catches up.
let pressing = false;
for (const name of ["pointerdown", "pointerup", "pointercancel", "contextmenu"]) {
  document.addEventListener(name, () => { pressing = name === "pointerdown"; });
}
document.addEventListener("htmx:beforeSwap", (event) => {
  if (pressing && event.target.id === "poll") event.detail.shouldSwap = false;
});

document.querySelector("[data-focus]")?.focus();

const wide = matchMedia("(min-width: 60rem)");
(wide.onchange = () => {
  for (const details of document.querySelectorAll("[data-open-when-wide]")) details.open = wide.matches;
})();

// Figures that could not be worked out afresh must not pass for the figures of what is typed now.
for (const name of ["sendError", "responseError", "afterSwap"]) {
  document.addEventListener(`htmx:${name}`, ({ target }) => {
    if (target.id === "preview") document.getElementById("stale").hidden = name === "afterSwap";
  });
}

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
  if (target.matches("[data-shuts]")) target.closest(".drawer").replaceChildren();
});
