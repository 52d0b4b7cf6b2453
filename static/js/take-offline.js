// Downloads a pack: its page, then its cards with their sound, a batch at a time.
(() => {
  const form = document.getElementById("take");
  if (!form || !device.canStore) return;
  const { pack, title, cards, shell, page } = form.dataset;
  const bar = form.querySelector("progress");
  form.hidden = false;
  document.getElementById("cannot").hidden = true;

  function show(state) {
    for (const part of form.querySelectorAll("[data-when]")) part.hidden = part.dataset.when !== state;
    form.querySelector("button").disabled = state === "busy";
  }

  async function storedItems() {
    const keys = await outbox.transact("readonly", (_, kept) => kept.getAllKeys(outbox.wholePack(pack)));
    return keys.map(([, item]) => item);
  }

  // How many cards came. Each is stored only once its sound is.
  async function fetchBatch(cache, count, have) {
    const unsent = (await outbox.entries()).filter((entry) => entry.pack === pack);
    const besides = [...have, ...unsent.map((entry) => entry.answer.item)].join(" ");
    const response = await outbox.post(cards, new URLSearchParams({ count, besides }));
    if (!response.headers.has("Claim-Status")) throw new Error("No cards came");
    const batch = document.createElement("template");
    batch.innerHTML = await response.text();
    const sounds = [...batch.content.querySelectorAll("audio[src]")];
    await device.keepFiles(cache, sounds.map((audio) => audio.getAttribute("src")));
    const dealt = [...batch.content.querySelectorAll(".card")];
    await outbox.transact("readwrite", (_, kept) => {
      for (const card of dealt) kept.put({ pack, item: Number(card.dataset.item), html: card.outerHTML });
    });
    return dealt.length;
  }

  async function take(count) {
    navigator.storage?.persist?.();
    await device.ready;
    await device.keepDevicePage();
    const cache = await caches.open(pack);
    await device.keepPage(cache, shell, page);
    await outbox.transact("readwrite", (_, __, packs) => packs.put({ pack, title, page }));
    bar.max = count;
    let have = await storedItems();
    if (have.length >= count) await fetchBatch(cache, 0, have); // renews the leases
    while (have.length < count && (await fetchBatch(cache, Math.min(50, count - have.length), have))) {
      have = await storedItems();
      bar.value = have.length;
    }
    return have.length;
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    show("busy");
    try {
      const stored = await take(Number(form.elements.count.value));
      document.getElementById("stored").textContent = stored.toLocaleString(document.documentElement.lang);
      show("ready");
    } catch {
      show("failed");
    }
  });
})();
