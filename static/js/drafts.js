// Keeps what is being typed on the device, so that it survives a closed tab or a sign-out.
(() => {
  const rater = document.getElementById("deck")?.dataset.rater ?? outbox.owner;
  const keyOf = (form) => `draft:${rater}:${form.dataset.item ?? form.dataset.draft}`;
  const areas = (form) => [...form.querySelectorAll("textarea")];

  function restore(form) {
    const draft = JSON.parse(localStorage.getItem(keyOf(form))) ?? {};
    for (const area of areas(form)) {
      const untouched = area.value === area.defaultValue;
      if (!untouched || !(area.name in draft) || draft[area.name] === area.value) continue;
      area.value = draft[area.name];
      area.closest("details")?.setAttribute("open", "");
      area.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  document.addEventListener("input", ({ target }) => {
    const form = target.closest(".card, [data-draft]");
    if (!form || target.tagName !== "TEXTAREA") return;
    const draft = JSON.parse(localStorage.getItem(keyOf(form))) ?? {};
    localStorage.setItem(keyOf(form), JSON.stringify({ ...draft, [target.name]: target.value }));
  });
  document.addEventListener("card:shown", ({ target }) => restore(target));
  document.addEventListener("card:saved", ({ target }) => localStorage.removeItem(keyOf(target)));

  const form = document.querySelector(".card, [data-draft]");
  if (form && "draftSent" in form.dataset) localStorage.removeItem(keyOf(form));
  else if (form) restore(form);
})();
