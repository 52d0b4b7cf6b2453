// What the device keeps for times without a network, and the ways to remove it.
window.device = (() => {
  const { page, worker } = document.currentScript.dataset;
  const canStore = "serviceWorker" in navigator && "caches" in window;

  async function download(address) {
    const response = await fetch(address);
    if (!response.ok || response.redirected) throw new Error(`${address} did not come`);
    return response;
  }

  async function keepFiles(cache, addresses) {
    const waiting = [...new Set(addresses)];
    const work = async () => {
      for (let address; (address = waiting.pop()); ) {
        const has = await cache.match(address, { ignoreVary: true });
        if (!has) await cache.put(address, await download(address));
      }
    };
    await Promise.all([work(), work(), work(), work()]);
  }

  // The page goes in last, so that a stored page always has its scripts.
  async function keepPage(cache, address, storedAs = address) {
    const response = await download(address);
    const html = await response.clone().text();
    const files = html.match(/\/static\/[^"')]+/g);
    await keepFiles(cache, [...files, "/static/fonts/noto-naskh-arabic.woff2"]);
    await cache.put(storedAs, response);
  }

  async function keepDevicePage() {
    await navigator.serviceWorker.register(worker);
    await keepPage(await caches.open("device"), page);
    await navigator.serviceWorker.ready;
  }

  async function forgetPack(pack) {
    if (canStore) await caches.delete(pack);
    await outbox.transact("readwrite", (_, cards, packs) => {
      cards.delete(outbox.wholePack(pack));
      packs.delete(pack);
    });
  }

  // All but the outbox, which waits for its owner.
  async function forgetPages() {
    localStorage.removeItem("device");
    for (const name of canStore ? await caches.keys() : []) await caches.delete(name);
    await outbox.transact("readwrite", (_, cards, packs) => (cards.clear(), packs.clear()));
  }

  async function wipe({ question, unsent }) {
    const count = await outbox.transact("readonly", (store) => store.count()).catch(() => 0);
    const loss = unsent.replace("#", count.toLocaleString(document.documentElement.lang));
    if (!confirm(count ? `${question}\n\n${loss}` : question)) return;
    document.cookie = "wiped=1; path=/; max-age=31536000; samesite=lax";
    await outbox.transact("readwrite", (store) => store.clear()).catch(() => {});
    await forgetPages().catch(() => {});
    localStorage.clear();
    indexedDB.deleteDatabase("aparsin");
    if (canStore) await (await navigator.serviceWorker.getRegistration())?.unregister();
    location.replace("/");
  }

  // Stored pages answer in their owner's name, so they go when someone else signs in.
  async function takeOver() {
    const [owner, made] = JSON.parse(localStorage.getItem("device")) ?? [];
    const now = `${document.documentElement.lang} ${[...document.scripts][0].src}`;
    if (owner && owner !== outbox.owner) await forgetPages();
    if (!canStore || (owner === outbox.owner && made === now)) return;
    localStorage.setItem("device", JSON.stringify([outbox.owner]));
    await keepDevicePage();
    localStorage.setItem("device", JSON.stringify([outbox.owner, now]));
  }

  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!["wipe", "sign-out", "give-back"].includes(form.id)) return;
    event.preventDefault();
    if (form.id === "wipe") return wipe(form.dataset);
    await (form.id === "sign-out" ? forgetPages() : forgetPack(form.dataset.pack)).catch(() => {});
    form.submit();
  });
  outbox.watch((entries) => document.getElementById("unsent")?.toggleAttribute("hidden", !entries.length));

  return { canStore, ready: takeOver().catch(() => {}), keepFiles, keepPage, keepDevicePage };
})();
