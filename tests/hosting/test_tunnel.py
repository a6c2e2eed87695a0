"""An HTTPS tunnel opened beside a running server, played by nginx in the ways that tunnels act."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import browser, device, server  # noqa: F401
from tests.devices import LAPTOP
from tests.hosting.programs import certificate, nginx
from tests.serving import free_port

SOCKETS = "proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection;"
TUNNELS = {
    "keeps Host": f"{SOCKETS} proxy_set_header Host $http_host;",
    "forwards Host": f"{SOCKETS} proxy_set_header X-Forwarded-Host $http_host;"
    " proxy_set_header X-Forwarded-Proto https;",
    "rewrites Host": SOCKETS,
    "carries no sockets": "",
}


@pytest.mark.parametrize("kind", TUNNELS)
@pytest.mark.sampled
def test_a_friend_joins_through_a_tunnel_with_no_restart(server, device, tmp_path, kind):  # noqa: F811
    gm = device(LAPTOP, ignore_https_errors=True).start(server.url, "beyond")
    port = free_port()
    tunnel = f"https://127.0.0.1:{port}"
    block = f"""server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate {certificate(tmp_path)}; ssl_certificate_key {tmp_path}/privkey.pem;
        location / {{ proxy_pass {server.url}; proxy_http_version 1.1; {TUNNELS[kind]} }}
    }}"""
    with nginx(tmp_path, block, port):
        gm.tap("Invite your players")
        gm.unfold("Friends somewhere else?")
        expect(gm.dialog).to_contain_text(server.url)
        gm.fill("Paste the address", f"{tunnel}/")
        gm.tap("Move there")
        gm.page.wait_for_url(f"{tunnel}/**")
        invite = gm.seated().invite()
        assert invite.startswith(f"{tunnel}/t/")
        ana, pushes = device(ignore_https_errors=True), []
        ana.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda text: pushes.append(text))
        )
        ana.join(invite, "Ana").tap("Play Hob")
        gm.reads("Hob")
        gm.say("From afar")
        ana.reads("From afar")
        assert bool(pushes) == (SOCKETS in TUNNELS[kind])
