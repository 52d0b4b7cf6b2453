// Lists what this device has not delivered.
(() => {
  const list = document.getElementById("entries");
  const template = document.getElementById("entry").content.firstElementChild;

  function row(entry) {
    const item = template.cloneNode(true);
    const part = (name) => item.querySelector(`[data-part=${name}]`);
    part("text").textContent = entry.text;
    part("text").dir = entry.direction;
    part("value").textContent = entry.said;
    part("waiting").hidden = Boolean(entry.refusal);
    part("refused").hidden = !entry.refusal;
    part("reason").textContent = entry.refusal ?? "";
    part("resend").onclick = () => outbox.resend(entry);
    part("discard").onclick = (event) => {
      if (confirm(event.currentTarget.dataset.question)) outbox.discard(entry);
    };
    return item;
  }

  outbox.watch((entries) => {
    list.replaceChildren(...entries.map(row));
    document.getElementById("nothing").hidden = entries.length > 0;
  });
})();
