"""Debian's Firefox ESR, through Selenium and geckodriver, able to reach this machine only."""

import os
import socket
from contextlib import contextmanager
from unittest.mock import patch

from selenium import webdriver

from tests.hosting.programs import program

_ALONE = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
_OFFLINE = {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true", "no_proxy": "localhost,127.0.0.1"}


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "apt-get install firefox-esr")
    # Given a driver, Selenium does not go looking for one to download.
    driver = program("geckodriver", "micromamba install -c conda-forge geckodriver")
    options.add_argument("-headless")
    # All that is not for loopback goes to a proxy at a port that we hold, and never listen on.
    with socket.socket() as nowhere, patch.dict(os.environ, _OFFLINE):
        nowhere.bind(("127.0.0.1", 0))
        port = nowhere.getsockname()[1]
        ports = {"network.proxy.http_port": port, "network.proxy.ssl_port": port}
        for name, value in (_ALONE | ports).items():
            options.set_preference(name, value)
        with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
            yield browser
