// Lists the device's packs and what it has not delivered, and saves that as a sealed file.
(() => {
  const LISTED = 50;
  const save = document.getElementById("save");

  function fromTemplate(id) {
    const item = document.getElementById(id).content.firstElementChild.cloneNode(true);
    return [item, (name) => item.querySelector(`[data-part=${name}]`)];
  }

  function entryRow(entry) {
    const [item, part] = fromTemplate("entry");
    part("text").textContent = entry.text ?? "";
    part("text").dir = entry.direction ?? "";
    part("value").textContent = entry.said ?? "";
    part("waiting").hidden = Boolean(entry.refusal);
    part("refused").hidden = !entry.refusal;
    part("reason").textContent = entry.refusal ?? "";
    part("resend").onclick = () => outbox.resend(entry);
    part("discard").onclick = (event) => {
      if (confirm(event.currentTarget.dataset.question)) outbox.discard(entry);
    };
    return item;
  }

  async function packRow({ pack, title, page }) {
    const [item, part] = fromTemplate("pack");
    const left = await outbox.transact("readonly", (_, cards) => cards.count(outbox.wholePack(pack)));
    part("title").textContent = title;
    part("left").textContent = left.toLocaleString(document.documentElement.lang);
    part("open").href = page;
    item.hidden = !left;
    return item;
  }

  function base64(bytes) {
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([bytes]));
    return new Promise((resolve) => (reader.onload = () => resolve(reader.result.split(",")[1])));
  }

  async function sealed() {
    const [format, version] = ["aparsin-outbox", 1];
    const entries = [];
    for (const { answer, file } of await outbox.entries()) {
      entries.push({ answer, file: file ? { bytes: await base64(file.bytes) } : null });
    }
    const encode = (text) => new TextEncoder().encode(text);
    const secret = Uint8Array.from(save.dataset.secret.match(/../g), (pair) => parseInt(pair, 16));
    const key = await crypto.subtle.importKey("raw", secret, "AES-GCM", false, ["encrypt"]);
    const iv = crypto.getRandomValues(new Uint8Array(12));
    const cipher = { name: "AES-GCM", iv, additionalData: encode(`${format}:${version}`) };
    const data = await crypto.subtle.encrypt(cipher, key, encode(JSON.stringify({ entries })));
    return { format, version, key: save.dataset.key, nonce: await base64(iv), data: await base64(data) };
  }

  save.hidden = !crypto.subtle;
  document.getElementById("cannot").hidden = !save.hidden;
  save.onclick = async () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([JSON.stringify(await sealed())]));
    link.download = `answers-${new Date().toISOString().slice(0, 10)}.json`;
    link.click();
  };

  let listed;
  outbox.watch((entries) => {
    const shown = [...entries.filter((e) => e.refusal), ...entries.filter((e) => !e.refusal).slice(-LISTED)];
    const now = shown.map((entry) => `${entry.order} ${entry.refusal}`).join();
    if (now === listed) return; // each failed try would else take the keyboard's focus away
    listed = now;
    document.getElementById("entries").replaceChildren(...shown.map(entryRow));
    document.getElementById("nothing").hidden = entries.length > 0;
    document.getElementById("waiting").hidden = !entries.length;
  });

  outbox
    .transact("readonly", (_, __, packs) => packs.getAll())
    .then((packs) => Promise.all(packs.map(packRow)))
    .then((rows) => {
      document.getElementById("packs").replaceChildren(...rows);
      document.getElementById("no-packs").hidden = rows.some((row) => !row.hidden);
    });
})();
