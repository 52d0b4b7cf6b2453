// Answers wait here, on the device, until the server says that it has committed them.
// An entry belongs to one person, and outlives sign-out, session expiry and upgrades.
window.outbox = (() => {
  const badge = document.getElementById("outbox");
  const { owner, endpoint } = badge.dataset;
  const BATCH = 100;
  const BATCH_BYTES = 300_000;
  const STORES = ["outbox", "cards", "packs"];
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
        request.result.createObjectStore("outbox", options).createIndex("owner", "owner");
        // Work taken offline. A pack is one rater's share of one campaign.
        request.result.createObjectStore("packs", { keyPath: "pack" });
        request.result.createObjectStore("cards", { keyPath: ["pack", "item"] });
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
    const transaction = (await open()).transaction(STORES, mode, { durability: "strict" });
    const request = work(...STORES.map((name) => transaction.objectStore(name)));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request?.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  const entries = () => transact("readonly", (store) => store.index("owner").getAll(owner));
  const wholePack = (pack) => IDBKeyRange.bound([pack], [pack, Infinity]);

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

  function post(address, body, bytes = 0) {
    const timeout = new AbortController();
    setTimeout(() => timeout.abort(), 45_000 + bytes / 2); // allows for 2 kB a second
    const headers = { "X-CSRFToken": csrfToken() };
    return fetch(address, { method: "POST", body, headers, signal: timeout.signal });
  }

  const sizeOf = (entry) => JSON.stringify(entry.answer).length + (entry.file?.bytes.byteLength ?? 0);

  async function nextBatch() {
    let bytes = 0;
    const waiting = (await entries()).filter((entry) => !entry.refusal).slice(0, BATCH);
    return waiting.filter((entry, index) => (bytes += sizeOf(entry)) < BATCH_BYTES || index === 0);
  }

  function bodyOf(batch) {
    const answers = batch.map(({ answer, at }) => ({
      ...answer,
      late: answer.late || Date.now() - at > 60_000,
    }));
    if (!batch.some((entry) => entry.file)) {
      return new Blob([JSON.stringify({ sender: owner, answers })], { type: "application/json" });
    }
    const body = new FormData();
    body.set("sender", owner);
    body.set("answers", JSON.stringify(answers));
    for (const { answer, file } of batch) {
      if (file) body.set(answer.id, new Blob([file.bytes], { type: file.type }), file.name);
    }
    return body;
  }

  async function sendBatch(batch) {
    const response = await post(endpoint, bodyOf(batch), sizeOf(batch[0]) + BATCH_BYTES / 4);
    signedOut = [401, 403, 409].includes(response.status);
    // A proxy will never take this one, and it must not hold up those behind it.
    if (response.status === 413 && batch.length === 1) {
      const refusal = badge.dataset.tooLarge;
      return transact("readwrite", (store) => store.put({ ...batch[0], refusal }));
    }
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
    watch: (listener) => {
      listeners.push(listener);
      entries().then(listener, () => {});
    },
    transact,
    wholePack,
    owner,
    add: (entry) =>
      change((store, cards) => {
        const late = failures > 0 || !navigator.onLine;
        store.add({ ...entry, answer: { ...entry.answer, late }, owner, at: Date.now() });
        cards.delete([entry.pack, entry.answer.item]);
      }),
    resend: (entry) => change((store) => store.put({ ...entry, refusal: undefined })),
    discard: (entry) => change((store) => store.delete(entry.order)),
  };
})();
