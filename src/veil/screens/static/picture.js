// A picture that is chosen, dropped or pasted. It is uploaded at once, and its id is the field's value.

import { request, root, table } from "./api.js";

customElements.define(
  "veil-picture",
  class extends HTMLElement {
    get input() {
      return this.querySelector("input");
    }

    connectedCallback() {
      this.show();
      this.onclick = ({ target }) => {
        if (target.closest("[data-unpick]")) this.set("");
        else if (target.closest("[data-pick]")) this.choose();
      };
    }

    show() {
      const { value } = this.input;
      const [image, address] = [this.querySelector("img"), `${root}/files/${table}/pictures/${value}`];
      if (value && image.getAttribute("src") !== address) image.src = address;
      image.hidden = this.querySelector("[data-unpick]").hidden = !value;
      this.querySelector("[data-pick]").textContent = value ? "Change the picture" : "Add a picture";
    }

    set(id) {
      this.input.value = id;
      this.show();
      this.input.dispatchEvent(new Event("input", { bubbles: true }));
    }

    choose() {
      // Held here, as Safari forgets a chooser that nothing refers to.
      this.chooser = Object.assign(document.createElement("input"), { type: "file", accept: "image/*,.heic,.heif" });
      this.chooser.onchange = () => this.chooser.files[0] && this.upload(this.chooser.files[0]);
      this.chooser.click();
    }

    async upload(file) {
      const note = this.querySelector("[role=status]");
      Object.assign(note, { className: "", textContent: "Uploading…" });
      this.setAttribute("aria-busy", "true");
      this.uploading = request(`/api/tables/${table}/pictures`, { body: file, headers: { "Content-Type": "application/octet-stream" }, tries: 2 });
      try {
        this.set((await this.uploading).id);
        note.textContent = "";
      } catch (error) {
        Object.assign(note, { className: "refused", textContent: error.message });
      } finally {
        this.removeAttribute("aria-busy");
      }
    }
  },
);

// A file may land anywhere on the form, or be pasted with the focus anywhere in it.
function fieldFor(target) {
  const near = target.closest?.("veil-picture") ?? target.closest?.("form, dialog, [data-pastes]")?.querySelector("veil-picture");
  return near ?? (document.querySelector("dialog[open]") ?? document).querySelector("veil-picture");
}

function take(event, transfer) {
  const [field, file] = [fieldFor(event.target), transfer?.files[0]];
  if (!field || !file) return;
  event.preventDefault();
  field.upload(file);
}

document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && fieldFor(event.target) && event.preventDefault());
document.addEventListener("drop", (event) => take(event, event.dataTransfer));
// A word processor copies a picture of its text along with the text.
document.addEventListener("paste", (event) => event.clipboardData?.types.includes("text/rtf") || take(event, event.clipboardData));
