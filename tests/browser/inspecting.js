// What test_every_page.py asks of a page. It is evaluated there, after axe-core.
window.inspect = {
  name: (element) => element.cloneNode().outerHTML.slice(0, 140),

  folded: [...document.querySelectorAll("details:not([open])")],

  unfold(open) {
    for (const details of this.folded) details.open = open;
  },

  // By the attribute, as the `href` of a link in an SVG is no string.
  links: () =>
    [...document.querySelectorAll("a[href]:not([download])")].map(
      (link) => new URL(link.getAttribute("href"), location).href,
    ),

  overflow: () => document.documentElement.scrollWidth - document.documentElement.clientWidth,

  async barriers(options) {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...options });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 140)}`);
  },

  // The interface's own words: not code, not people's names and texts, not another language's.
  wording() {
    const content =
      "script, noscript, style, code, pre, kbd, textarea, bdi, .written, [translate=no]";
    const isOurs = (element) =>
      !element.closest(content) && element.closest("[lang], [dir]") === document.documentElement;
    const found = [];
    for (const element of document.querySelectorAll("title, body *")) {
      for (const name of ["aria-label", "title", "placeholder", "alt"]) {
        found.push(element.getAttribute(name) ?? "");
      }
      if (!isOurs(element)) continue;
      for (const node of element.childNodes) {
        if (node.nodeType === Node.TEXT_NODE) found.push(node.data.trim());
      }
    }
    return found.filter(Boolean);
  },

  // Watch where Tab goes, from the top of the page. Returns the most presses that it may take.
  watchTab() {
    const controls = "a[href], button, input, select, textarea, summary";
    const usable = (control) =>
      !control.matches(":disabled, [inert] *, [aria-hidden=true]") && control.checkVisibility();
    this.unreached = new Set([...document.querySelectorAll(controls)].filter(usable));
    this.unmarked = [];
    const outlined = (element) => {
      const { outlineStyle, outlineWidth } = getComputedStyle(element);
      const isSeen = element.getBoundingClientRect().width > 1;
      return isSeen && outlineStyle !== "none" && parseFloat(outlineWidth) > 0;
    };
    this.look = ({ target: focused }) => {
      if (!this.unreached.has(focused)) return;
      if (![focused, ...(focused.labels ?? [])].some(outlined)) this.unmarked.push(focused);
      // Arrow keys move within a group of radio buttons.
      const isRadio = focused.type === "radio";
      for (const control of isRadio ? document.getElementsByName(focused.name) : [focused]) {
        this.unreached.delete(control);
      }
      // A chart's link may be for the pointer alone, where a table repeats it.
      const address = CSS.escape(focused.getAttribute("href"));
      for (const twin of document.querySelectorAll(`svg [tabindex="-1"][href="${address}"]`)) {
        this.unreached.delete(twin);
      }
    };
    document.body.tabIndex = -1;
    document.body.focus();
    addEventListener("focusin", this.look);
    // The browser's own player has up to five stops.
    const count = (selector) => document.querySelectorAll(selector).length;
    return this.unreached.size + count("[tabindex='0']") + 5 * count("audio");
  },

  tabFaults() {
    removeEventListener("focusin", this.look);
    return [
      ...[...this.unreached].map((control) => `Tab does not reach ${this.name(control)}`),
      ...this.unmarked.map((control) => `no visible focus on ${this.name(control)}`),
    ];
  },
};
