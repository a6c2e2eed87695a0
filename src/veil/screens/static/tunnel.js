// Invite's way to a tunnel: the host's own link, opened at the tunnel's address.

function move() {
  const input = document.getElementById("tunnel");
  if (input.reportValidity()) location = new URL(input.dataset.path, input.value);
}

document.addEventListener("click", ({ target }) => target.closest("[data-tunnel]") && move());
document.addEventListener("keydown", ({ target, key, isComposing }) => target.id === "tunnel" && key === "Enter" && !isComposing && move());
