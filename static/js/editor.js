// The text area of those who write: extra keys, and the server's warnings marked in place.
// Nothing here changes a letter unless the person taps a key or a fix.
(() => {
  const rater = document.getElementById("deck")?.dataset.rater ?? outbox.owner;
  const dismissed = new WeakMap();
  let pause;
  const areaOf = (element) => element.closest(".editor").querySelector("textarea");
  const settingKey = (select) =>
    `setting:${rater}:${select.form.querySelector(".editor").dataset.remembers}:${select.name}`;
  // An orthography's option is its id and its version, and the version moves on.
  const choiceOf = (value) => value.replace(/^(\d+)v\d+$/, "$1");

  function drawMarks(editor) {
    const { value } = areaOf(editor);
    const report = editor.querySelector("[data-checked]");
    const isFresh = report?.dataset.checked === value;
    const letters = [...value]; // the server counts code points
    const parts = [];
    let at = 0;
    for (const finding of report?.querySelectorAll(".finding") ?? []) {
      const isEarly = pause && "afterPause" in finding.dataset;
      finding.hidden = isEarly || dismissed.get(editor).has(finding.dataset.name);
      // A fix is a whole text, so one made for older words would wipe the newer ones.
      finding.querySelector("[data-fixed]")?.toggleAttribute("disabled", !isFresh);
      const [start, end] = [Number(finding.dataset.start), Number(finding.dataset.end)];
      const isWhole = end - start === letters.length && letters.length > 20;
      if (!isFresh || finding.hidden || start < at || isWhole) continue;
      const mark = document.createElement("mark");
      mark.textContent = letters.slice(start, end).join("");
      mark.classList.toggle("point", /^[\p{Cf}\p{Mn}]*$/u.test(mark.textContent));
      parts.push(letters.slice(at, start).join(""), mark);
      at = end;
    }
    editor.querySelector(".marks").replaceChildren(...parts, `${letters.slice(at).join("")} `);
  }

  function showOrthography(form) {
    const field = form.querySelector("[name=orthography]");
    if (!field) return;
    const { dir, lang } = field.selectedOptions?.[0].dataset ?? {};
    if (dir) Object.assign(form.querySelector(".typing"), { dir, lang });
    for (const part of document.querySelectorAll("[data-orthography]")) {
      part.hidden = part.dataset.orthography !== choiceOf(field.value);
    }
  }

  function write(area, text, start, end) {
    area.setRangeText(text, start, end, "end");
    area.focus();
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Replaces only what differs, so that the caret stays by the fault.
  function applyFix(area, fixed) {
    const old = area.value;
    let start = 0;
    let tail = 0;
    while (start < old.length && old[start] === fixed[start]) start++;
    const shortest = Math.min(old.length, fixed.length);
    while (tail < shortest - start && old.at(-1 - tail) === fixed.at(-1 - tail)) tail++;
    write(area, fixed.slice(start, fixed.length - tail), start, old.length - tail);
    htmx.trigger(area, "check");
  }

  function setUp(form) {
    const editor = form?.querySelector(".editor");
    if (!editor) return;
    const area = areaOf(editor);
    if (!dismissed.has(editor)) {
      dismissed.set(editor, new Set());
      const isNew = !area.defaultValue;
      for (const select of isNew ? form.querySelectorAll("[data-remembered]") : []) {
        const remembered = localStorage.getItem(settingKey(select));
        const option = [...select.options].find(({ value }) => choiceOf(value) === remembered);
        if (option) option.selected = true;
      }
      for (const part of form.querySelectorAll("[data-needs-script]")) part.hidden = false;
      htmx.process(form);
      // Only for the card in view, so that a batch does not ask about all of its cards at once.
      for (const part of form.querySelectorAll("[hx-trigger=similar]")) htmx.trigger(part, "similar");
    }
    showOrthography(form);
    drawMarks(editor);
    if (area.closest("details:not([open])")) return;
    if (area.value) htmx.trigger(area, "check");
    if (matchMedia("(hover: hover)").matches) area.focus();
  }

  const on = (name, selector, handle) =>
    document.addEventListener(name, (event) => {
      const element = event.target.closest?.(selector);
      if (element) handle(element, event);
    });

  // Were a key to take the focus, a phone would fold its keyboard away.
  on("mousedown", ".editor button", (_, event) => event.preventDefault());
  on("click", "[data-key]", (key) => {
    const area = areaOf(key);
    write(area, key.dataset.key, area.selectionStart, area.selectionEnd);
  });
  on("click", "[data-fixed]", (button) => applyFix(areaOf(button), button.dataset.fixed));
  on("click", "[data-dismiss]", (button) => {
    const editor = button.closest(".editor");
    dismissed.get(editor).add(button.closest(".finding").dataset.name);
    drawMarks(editor);
  });
  on("click", "summary", ({ parentElement }) => {
    const area = !parentElement.open && parentElement.querySelector(".editor textarea");
    if (area) htmx.trigger(area, "check");
  });
  on("input", ".editor", (editor) => {
    if (!dismissed.has(editor)) return;
    clearTimeout(pause);
    pause = setTimeout(() => {
      pause = undefined;
      drawMarks(editor);
    }, 1500);
    drawMarks(editor);
  });
  on("htmx:afterSwap", ".editor", drawMarks);
  on("change", "[data-remembered]", (select) => {
    localStorage.setItem(settingKey(select), choiceOf(select.value));
    showOrthography(select.form);
    htmx.trigger(select.form.querySelector(".editor textarea"), "check");
  });
  on("keydown", ".card .editor", (editor, event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    (editor.closest("details") ?? editor.closest(".card")).querySelector(".save").click();
  });
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.headers["X-CSRFToken"] = outbox.csrfToken();
    detail.path += document.getElementById("deck")?.dataset.query ?? "";
  });
  document.addEventListener("card:shown", ({ target }) => setUp(target));
  setUp(document.querySelector(".card, [data-draft]"));
})();
