// Shows one card after another. An answer goes to the outbox first, online or not.
(async () => {
  const deck = document.getElementById("deck");
  const end = document.getElementById("end");
  const lesson = document.getElementById("lesson");
  const bar = document.getElementById("progress");
  const { more, campaign, then, rater } = deck.dataset;
  const pack = `${rater}:${campaign}`;
  const REFILL_BELOW = 10;
  const ENVELOPE = ["csrfmiddlewaretoken", "id", "item", "supersedes"];

  let waitingAtLoad;
  try {
    waitingAtLoad = await outbox.atLoad;
  } catch {
    return; // no storage in this browser: the cards stay plain forms that post
  }

  const cards = () => [...deck.querySelectorAll(".card")];
  const current = () => deck.querySelector(".card");
  const itemOf = (card) => Number(card.dataset.item);
  const isVote = (value) => !("skip" in value || "report" in value || "undo" in value);
  const history = [];
  const dealtWith = new Set();
  let status = deck.dataset.status;
  let answered = Number(bar.dataset.answered);
  let shownAt;
  let saving = false;
  let refilling = false;
  let nextRefill;

  // crypto.randomUUID needs HTTPS, and a laptop on the village's network has none.
  function newId() {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    bytes[6] = (bytes[6] & 15) | 64;
    bytes[8] = (bytes[8] & 63) | 128;
    const hex = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  }

  function showEnd() {
    end.hidden = Boolean(current());
    for (const part of end.querySelectorAll("[data-when]")) {
      part.hidden = part.dataset.when !== status;
    }
  }

  function show() {
    shownAt = performance.now();
    showEnd();
    bar.value = answered;
    document.getElementById("answered").textContent = answered.toLocaleString(
      document.documentElement.lang,
    );
    for (const undo of [current(), end].map((part) => part?.querySelector("[data-undo]"))) {
      if (undo) undo.disabled = !history.length;
    }
    scrollTo(0, 0);
    current()?.focus({ preventScroll: true });
    current()?.dispatchEvent(new Event("card:shown", { bubbles: true }));
  }

  async function refill() {
    if (refilling || then || cards().length >= REFILL_BELOW) return;
    refilling = true;
    clearTimeout(nextRefill);
    try {
      status = (await dealStored()) ? "open" : await dealFromServer();
    } catch {
      status = "offline";
    }
    refilling = false;
    showEnd();
    if (cards().length < REFILL_BELOW && status !== "closed") {
      nextRefill = setTimeout(refill, { open: 1000, offline: 5000 }[status] ?? 20_000);
    }
  }

  async function dealStored() {
    const present = new Set(cards().map(itemOf));
    const stored = await outbox.transact("readonly", (_, kept) =>
      kept.getAll(outbox.wholePack(pack), present.size + 2 * REFILL_BELOW),
    );
    const fresh = stored.filter(({ item }) => !present.has(item) && !dealtWith.has(item));
    deal(fresh.map(({ html }) => html).join(""));
    return fresh.length > 0;
  }

  async function dealFromServer() {
    const earlier = [...dealtWith];
    const unsent = (await outbox.entries()).filter((entry) => entry.pack === pack);
    const besides = [...cards().map(itemOf), ...unsent.map((entry) => entry.answer.item)].join(" ");
    // The server knows of all other answers by now. If it hands one of those back, it means to.
    for (const item of earlier) if (!unsent.some(({ answer }) => answer.item === item)) dealtWith.delete(item);
    const response = await outbox.post(more, new URLSearchParams({ besides }));
    const claimed = response.headers.get("Claim-Status");
    if (claimed) deal(await response.text());
    return claimed ?? (response.redirected || response.status === 403 ? "signed-out" : "offline");
  }

  function deal(html) {
    const wasEmpty = !current();
    const batch = document.createElement("template");
    batch.innerHTML = html;
    const present = new Set(cards().map(itemOf));
    for (const card of batch.content.querySelectorAll(".card")) {
      if (!dealtWith.has(itemOf(card)) && !present.has(itemOf(card))) deck.append(card);
    }
    for (const button of deck.querySelectorAll("[data-undo]")) button.hidden = false;
    if (wasEmpty && current()) show();
  }

  async function save(card, value, said) {
    const supersedes = card.querySelector("[name=supersedes]");
    const sentence = card.querySelector(".sentence");
    const answer = {
      id: newId(),
      item: itemOf(card),
      rater,
      value,
      supersedes: supersedes.value || null,
      seconds: Math.round(performance.now() - shownAt) / 1000,
    };
    const problem = document.getElementById("not-saved");
    saving = true;
    try {
      // Several people share an assisted session's phone, so it keeps no answer in words.
      const shown = { text: sentence?.textContent, direction: sentence?.dir };
      if (rater === outbox.owner) shown.said = said;
      await outbox.add({ pack, answer, ...shown, file: isVote(value) ? await fileOf(card) : null });
      supersedes.value = answer.id;
      problem.hidden = true;
    } catch {
      problem.hidden = false;
    }
    saving = false;
    return problem.hidden;
  }

  // As bytes, since the system may delete a picked file long before the network is back.
  async function fileOf(card) {
    const [file] = card.querySelector("[type=file]")?.files ?? [];
    return file && { name: file.name, type: file.type, bytes: await file.arrayBuffer() };
  }

  function valueOf(card, button) {
    if (button && ["skip", "report"].includes(button.name)) return { [button.name]: button.value };
    const fields = [...new FormData(card)].filter(([, typed]) => typeof typed === "string");
    if (button?.name) fields.push([button.name, button.value]);
    // Some browsers give a form's line breaks as CR LF.
    for (const field of fields) field[1] = field[1].replaceAll("\r\n", "\n");
    return Object.fromEntries(fields.filter(([name, typed]) => typed && !ENVELOPE.includes(name)));
  }

  // The answer in the words that the card used, for the list of what is not sent yet.
  function wordsFor(card, button) {
    const chosen = button?.name ? [button] : [...card.querySelectorAll("label:has(:checked)")];
    const typed = [...card.querySelectorAll("textarea")].map((area) => area.value);
    const labels = chosen.map((control) => (control.querySelector("span") ?? control).textContent);
    return [...labels, ...typed].filter(Boolean).join(" · ");
  }

  async function undo() {
    const last = history.at(-1);
    if (saving || !last) return;
    if (!(await save(last.card, { undo: true }, end.querySelector("[data-undo]").innerText))) return;
    history.pop();
    answered -= last.wasVote;
    for (const radio of last.card.querySelectorAll(":checked[type=radio]")) radio.checked = false;
    deck.prepend(last.card);
    show();
  }

  deck.addEventListener("submit", async (event) => {
    event.preventDefault();
    const card = event.target;
    const value = valueOf(card, event.submitter);
    const said = wordsFor(card, event.submitter);
    if (saving || !(await save(card, value, said))) return;
    card.dispatchEvent(new Event("card:saved", { bubbles: true }));
    if (then) return leaveOnceSent();
    if (!history.length) navigator.storage?.persist?.();
    history.push({ card, wasVote: isVote(value) });
    dealtWith.add(itemOf(card));
    answered += isVote(value);
    card.querySelector(".others details").open = false;
    card.remove();
    if (!current()) status = status === "offline" ? status : "open";
    show();
    if (isVote(value)) explain(card, said);
    if (status === "open") setTimeout(refill);
  });

  function explain(card, said) {
    const explanation = card.querySelector("[data-lesson]");
    if (!explanation) return;
    const { textContent = "", dir = "" } = card.querySelector(".sentence") ?? {};
    Object.assign(lesson.querySelector("p"), { textContent, dir });
    lesson.querySelector("b").textContent = said;
    lesson.querySelector("div").replaceChildren(explanation.content.cloneNode(true));
    lesson.showModal();
  }

  // The list that comes next is the server's, so it should know of this answer first.
  function leaveOnceSent() {
    current().remove();
    status = "changed";
    show();
    outbox.watch((entries) => entries.every((entry) => entry.refusal) && location.assign(then));
  }

  // A card of several questions is sent by the tap that answers the last.
  deck.addEventListener("change", ({ target }) => {
    const card = target.form;
    const savesItself = card?.querySelector("[data-saves-itself]") && !card.querySelector(".more[open]");
    if (target.type === "radio" && savesItself && !card.querySelector(":invalid")) {
      card.requestSubmit();
    }
  });

  // The second half of a finger's double tap would answer a sentence that no one has read.
  // A press that takes no time comes from a switch or a program, and is meant.
  let pressedAt = 0;
  document.addEventListener("pointerdown", (event) => (pressedAt = event.timeStamp));
  document.addEventListener(
    "click",
    (event) => {
      const isFinger = event.timeStamp - pressedAt > 25;
      if (event.detail > 1 && isFinger && pressedAt - shownAt < 300) event.preventDefault();
      else if (event.target.closest("[data-undo]")) undo();
    },
    true,
  );

  // By position and not by letter, so that the keys work on a Persian layout too.
  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("textarea, select, input:not([type=radio])");
    if (typing || lesson.open || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const card = current();
    const reasons = card?.querySelector(".others details");
    const digit = event.code.match(/^(?:Digit|Numpad)([1-9])$/)?.[1];
    if (event.code === "KeyU") undo();
    else if (event.code === "KeyS" && reasons) reasons.open = !reasons.open;
    else if (event.code === "Escape" && reasons) reasons.open = false;
    else if (digit && card && !saving) {
      const groups = [...card.querySelectorAll(reasons.open ? ".reasons" : ".answers")];
      const group = groups.find((each) => !each.querySelector(":checked")) ?? groups[0];
      if (group?.offsetParent) group.querySelectorAll("button, input")[digit - 1]?.click();
    } else return;
    event.preventDefault();
  });

  addEventListener("online", refill);

  // The server hands back what it has not heard an answer to, though the outbox may hold one.
  const lastWords = new Map();
  for (const entry of waitingAtLoad) {
    if (entry.pack === pack && !entry.refusal) lastWords.set(entry.answer.item, entry.answer);
  }
  for (const card of cards()) {
    const answer = lastWords.get(itemOf(card));
    if (answer) card.querySelector("[name=supersedes]").value = answer.id;
    if (answer && !answer.value.undo && !then) card.remove();
  }
  for (const [item, { value }] of then ? [] : lastWords) {
    if (!value.undo) dealtWith.add(item);
    answered += isVote(value);
  }
  document.documentElement.classList.add("scripted");
  for (const button of document.querySelectorAll("[data-undo]")) button.hidden = Boolean(then);
  show();
  if (status !== "closed") refill();
})();
