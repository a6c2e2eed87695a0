// The shop opens over the table, and stays open from one deal to the next.

const [door, shop] = ["shop-door", "shop"].map((id) => document.getElementById(id));

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-shop]")) {
    door.showModal();
    // It would open where the last shop was left, with the first wares out of sight.
    door.scrollTop = 0;
  } else if (target === door || target.closest("[data-leave]")) door.close();
  else if (target.closest("[data-to-selling]")) {
    const selling = target.closest(".counter").querySelector(".selling");
    selling.scrollIntoView();
    selling.focus({ preventScroll: true });
  }
});

// The GM has shut it, a fight has begun, or the party has walked on.
function shut() {
  if (shop.firstElementChild || !door.open) return;
  door.close();
  dispatchEvent(new CustomEvent("veil-news", { detail: "The table has moved on, and the shop is shut." }));
}
new MutationObserver(shut).observe(shop, { childList: true });
