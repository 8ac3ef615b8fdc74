// Every page works as plain links and forms. This adds progress, suggestions and previews.

const all = (selector) => [...document.querySelectorAll(selector)];
const IS_PART = { "X-Page-Part": "yes" }; // an error then comes as a sentence, not a whole page
const post = (url, form) => fetch(url, { method: "POST", headers: IS_PART, body: new FormData(form) });

// Calls `show` with the answer to the latest request, once typing has paused.
function whenTypingPauses(ask, show) {
  let timer, latest;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const request = (latest = ask().then((answer) => answer.text()));
      const text = await request;
      if (request === latest) show(text);
    }, 200);
  };
}

// A bar shows that the next page is on its way, and a second click sends no form twice.
const loading = (isOn) => document.body.classList.toggle("is-loading", isOn);
addEventListener("beforeunload", () => loading(true));
addEventListener("pageshow", () => loading(false));
addEventListener("keydown", (event) => event.key === "Escape" && loading(false));
addEventListener("submit", (event) => {
  if (event.target.method === "post" && document.body.matches(".is-loading")) event.preventDefault();
});

addEventListener("keydown", (event) => {
  const search = document.querySelector("[type=search]");
  if (event.key === "/" && search && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    search.select();
    search.focus();
  }
});

// A choice by pointer applies at once. The keyboard passes through choices, so it uses Search.
for (const select of all("[data-submit]")) {
  let isByPointer = false;
  select.addEventListener("pointerdown", () => (isByPointer = true));
  select.addEventListener("keydown", () => (isByPointer = false));
  select.addEventListener("change", () => isByPointer && select.form.requestSubmit());
}

for (const part of all("[data-load]")) {
  fetch(part.dataset.load, { headers: IS_PART }).then(async (answer) => {
    part.innerHTML = await answer.text();
  });
}

for (const input of all("[data-suggestions]")) {
  const list = document.getElementById(input.getAttribute("aria-controls"));
  const name = document.getElementById(`${input.id}-name`);
  const chosen = () => list.querySelector("[aria-selected=true]");
  const show = (options) => {
    list.innerHTML = document.activeElement === input ? options : "";
    list.hidden = !list.children.length;
    input.ariaExpanded = !list.hidden;
    input.removeAttribute("aria-activedescendant");
  };
  const suggest = whenTypingPauses(() => post(input.dataset.suggestions, input.form), show);
  const accept = (option) => {
    input.value = option.dataset.value;
    name.textContent = option.dataset.name || name.dataset.help;
    show("");
    input.form.dispatchEvent(new Event("input"));
  };
  input.addEventListener("click", suggest);
  input.addEventListener("input", () => ((name.textContent = name.dataset.help), suggest()));
  input.addEventListener("blur", () => show(""));
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") show("");
    else if (event.key === "Enter" && chosen()) accept(chosen());
    else if (event.key === "ArrowDown" && list.hidden) suggest();
    else if (["ArrowDown", "ArrowUp"].includes(event.key) && !list.hidden) {
      const next =
        event.key === "ArrowDown"
          ? (chosen()?.nextElementSibling ?? list.firstElementChild)
          : (chosen()?.previousElementSibling ?? list.lastElementChild);
      for (const option of list.children) option.ariaSelected = option === next;
      input.setAttribute("aria-activedescendant", next.id);
      next.scrollIntoView({ block: "nearest" });
    } else return;
    event.preventDefault();
  });
  list.addEventListener("mousedown", (event) => {
    event.preventDefault(); // the input keeps the focus
    if (event.target.closest("li")) accept(event.target.closest("li"));
  });
}

for (const form of all("[data-preview]")) {
  const preview = whenTypingPauses(
    () => post(form.dataset.preview, form),
    (html) => (document.getElementById("preview").innerHTML = html),
  );
  form.addEventListener("input", preview);
  if ("previewNow" in form.dataset) preview();
}

for (const bar of all("progress[data-job]")) {
  const task = document.getElementById("task");
  (async () => {
    for (;;) {
      const job = await (await fetch(bar.dataset.job)).json(); // the server waits a moment
      if (job.has_ended) return location.reload();
      if (job.total) bar.value = job.done / job.total;
      else bar.removeAttribute("value");
      if (job.task && job.task !== task.textContent) task.textContent = job.task;
    }
  })().catch(() => (task.textContent = "pimbridge ui has stopped. Start it again."));
}
