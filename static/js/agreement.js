// New figures arrive with the same lists open. htmx itself gives the focus back, by id.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  for (const { id } of detail.target.querySelectorAll("details[open]")) {
    const tag = `<details id="${id}"`;
    detail.serverResponse = detail.serverResponse.replace(tag, `${tag} open`);
  }
});
