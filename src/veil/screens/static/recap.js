// One tap copies the recap as Markdown.

const [button, markdown] = ["copy", "markdown"].map((id) => document.getElementById(id));

button.addEventListener("click", () => {
  markdown.hidden = false;
  markdown.select();
  // The clipboard API is missing on plain HTTP. If this fails too, the text stays to copy by hand.
  markdown.hidden = document.execCommand("copy");
  button.textContent = markdown.hidden ? "Copied" : "Selected";
  if (markdown.hidden) button.focus();
});
