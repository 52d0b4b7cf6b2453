// The editor's extra keys, and a warning before an unsaved edit is left behind.
(() => {
  const editor = document.getElementById("editor");
  const bar = editor.querySelector(".key-bar");
  // These boxes take an invisible character by its name, so that it can be seen.
  const takingNames = ["alphabet", "keys", "rule_from", "rule_to"];
  let box;
  let unsaved = editor.hasAttribute("data-unsaved");

  editor.addEventListener("input", () => (unsaved = true));
  editor.addEventListener("submit", () => (unsaved = false));
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

  editor.addEventListener("focusin", ({ target }) => {
    if (!target.matches("textarea, input:not([type=checkbox])")) return;
    box = target;
    bar.hidden = false;
  });
  // Else the box would lose the focus, and a phone would put its keyboard away.
  bar.addEventListener("mousedown", (event) => event.preventDefault());
  bar.addEventListener("click", ({ target }) => {
    const key = target.closest("[data-key]");
    if (!key || !box.isConnected) return;
    const name = key.dataset.key.length === 1 && key.querySelector(".named")?.textContent;
    const letters = name && takingNames.includes(box.name) ? `[${name}]` : key.dataset.key;
    box.focus();
    box.setRangeText(letters, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
})();
