// A search box over a long list of picks, such as every foe or item. What is ticked stays in the list.

export const wordsOf = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

class Sift extends HTMLElement {
  connectedCallback() {
    this.input = this.querySelector("input");
    this.hidden = false;
    this.oninput = () => this.sift();
    // So that a few letters and Enter pick one, and the next few letters another.
    this.onkeydown = (event) => {
      if (event.key !== "Enter" || !this.input.value) return;
      this.found().find((each) => !each.hidden && !each.control.checked)?.click();
      this.input.select();
    };
  }

  picks = () => [...this.nextElementSibling.querySelectorAll(".pick")];

  found() {
    const query = wordsOf(this.input.value);
    const holds = (words) => query.every((typed) => words.some((word) => word.includes(typed)));
    return this.picks().filter((each) => holds(wordsOf(each.textContent)));
  }

  sift() {
    const found = new Set(this.found());
    // `hidden` belongs to the form, which offers only what goes with earlier answers.
    for (const each of this.picks()) each.style.display = found.has(each) || each.control.checked ? "" : "none";
    this.querySelector("[role=status]").textContent = found.size ? "" : "Nothing by that name.";
  }
}
customElements.define("veil-sift", Sift);

// Ticks one by its name, and leaves the keyboard on the button that sends the form.
export function pick(within, name) {
  const label = [...within.querySelectorAll(".pick")].find((each) => each.lastElementChild.firstChild.data.trim() === name);
  if (!label) return;
  if (!label.control.checked) label.click();
  const sift = label.closest(".field").previousElementSibling;
  if (sift instanceof Sift) {
    sift.input.value = name;
    sift.sift();
  }
  within.querySelector("[type=submit]").focus({ preventScroll: true });
}
