// Answers wait here, on the device, until the server says that it has committed them.
// An entry belongs to one person, and outlives sign-out, session expiry and upgrades.
window.outbox = (() => {
  const badge = document.getElementById("outbox");
  const { rater, endpoint } = badge.dataset;
  const BATCH = 100;
  const BATCH_CHARACTERS = 300_000;
  const listeners = [];
  let signedOut = false;
  let sending = false;
  let sendAgain = false;
  let failures = 0;
  let retry;
  let database;

  function open() {
    database ??= new Promise((resolve, reject) => {
      const request = indexedDB.open("aparsin", 1);
      request.onupgradeneeded = () => {
        const options = { keyPath: "order", autoIncrement: true };
        request.result.createObjectStore("outbox", options).createIndex("rater", "rater");
      };
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        const connection = request.result;
        connection.onclose = connection.onversionchange = () => {
          connection.close();
          database = undefined;
        };
        resolve(connection);
      };
    });
    return database;
  }

  async function transact(mode, work) {
    // Strict: on the disk, and not merely in a buffer, before the next card shows.
    const transaction = (await open()).transaction("outbox", mode, { durability: "strict" });
    const request = work(transaction.objectStore("outbox"));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request?.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  const entries = () => transact("readonly", (store) => store.index("rater").getAll(rater));

  async function announce() {
    const all = await entries();
    const refused = all.filter((entry) => entry.refusal).length;
    const waiting = all.length - refused;
    const state = waiting ? (signedOut ? "signIn" : "waiting") : refused ? "refused" : "sent";
    const count = (waiting || refused).toLocaleString(document.documentElement.lang);
    badge.textContent = badge.dataset[state].replace("#", count);
    badge.dataset.state = state;
    badge.toggleAttribute("data-trouble", state !== "sent" && (failures > 0 || !waiting));
    badge.hidden = state === "sent" && !("alwaysShown" in badge.dataset);
    badge.href = state === "signIn" ? badge.dataset.signInPage : badge.dataset.page;
    for (const listener of listeners) listener(all);
  }

  // Read at each request, because signing in again changes it.
  const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

  function post(address, body, headers = {}) {
    const timeout = new AbortController();
    setTimeout(() => timeout.abort(), 45_000);
    headers["X-CSRFToken"] = csrfToken();
    return fetch(address, { method: "POST", body, headers, signal: timeout.signal });
  }

  async function nextBatch() {
    let characters = 0;
    const waiting = (await entries()).filter((entry) => !entry.refusal).slice(0, BATCH);
    return waiting.filter((entry, index) => {
      characters += JSON.stringify(entry.answer).length;
      return index === 0 || characters < BATCH_CHARACTERS;
    });
  }

  async function sendBatch(batch) {
    const body = JSON.stringify({ rater, answers: batch.map((entry) => entry.answer) });
    const response = await post(endpoint, body, { "Content-Type": "application/json" });
    signedOut = [401, 403, 409].includes(response.status);
    if (!response.ok) throw new Error(`The server answered ${response.status}`);
    // Only a receipt that names the answer counts. A hotspot's sign-in page also says 200.
    const receipts = new Map((await response.json()).results.map((r) => [r.id, r]));
    if (!batch.every((entry) => receipts.has(entry.answer.id))) throw new Error("No receipt");
    await transact("readwrite", (store) => {
      for (const entry of batch) {
        const { status, reason } = receipts.get(entry.answer.id);
        if (status === "stored" || status === "duplicate") store.delete(entry.order);
        else store.put({ ...entry, refusal: reason });
      }
    });
  }

  async function send() {
    if (sending) return void (sendAgain = true);
    sending = true;
    clearTimeout(retry);
    try {
      for (let batch; (sendAgain = false), (batch = await nextBatch()).length; ) {
        await sendBatch(batch);
      }
      failures = 0;
    } catch {
      retry = setTimeout(send, Math.min(30_000, 1000 * 2 ** failures++));
    }
    sending = false;
    if (sendAgain && !failures) send();
    await announce();
  }

  async function change(work) {
    await transact("readwrite", work);
    // After the caller has shown the next card.
    setTimeout(() => {
      announce();
      send();
    });
  }

  addEventListener("online", send);
  document.addEventListener("visibilitychange", send);
  // Read before anything is sent, so that a page knows of every answer that its server did not.
  const atLoad = entries();
  atLoad.then(announce).then(send, () => {});

  return {
    atLoad,
    csrfToken,
    entries,
    post,
    watch: (listener) => listeners.push(listener),
    add: (entry) => change((store) => store.add({ ...entry, rater })),
    resend: (entry) => change((store) => store.put({ ...entry, refusal: undefined })),
    discard: (entry) => change((store) => store.delete(entry.order)),
  };
})();
