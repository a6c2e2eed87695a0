// A closing page's deeds come from the whole log, so they are fetched as the page appears.

import { fragment } from "./morph.js";

customElements.define(
  "veil-deeds",
  class extends HTMLElement {
    async connectedCallback() {
      // Without them the page is still whole, and the recap has them too.
      const reply = await fetch(this.dataset.path).catch(() => null);
      if (reply?.ok) this.replaceChildren(fragment(await reply.text()));
    }
  },
);
