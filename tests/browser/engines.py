"""Firefox and WebKit, by WebDriver. Each driver is named by its path, so Selenium fetches nothing."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver

from tests.support.tools import require

_QUIET_FIREFOX = {
    # The site is reached by its address, and so nothing else is reached at all.
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.trr.mode": 5,
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}
# With no graphics card, each frame is drawn by the processor. Spare processes are not needed.
_CHEAP_FIREFOX = {
    "layout.frame_rate": 10,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
    "browser.newtabpage.enabled": False,
}
# Or WebKit draws through an OpenGL that is emulated.
_CHEAP_WEBKIT = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
    "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
}


def _program(*names):
    return require(next(filter(None, map(shutil.which, names)), None), names[0])


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in (_QUIET_FIREFOX | _CHEAP_FIREFOX).items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"))) as driver:
        yield driver


@contextmanager
def _screen():
    command = [
        _program("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1600x1100x24",
        "-nolisten",
        "tcp",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    """WebKitGTK's MiniBrowser, which asks for nothing but the page."""
    path = _program("WebKitWebDriver")
    with _screen() as display:
        environment = {**os.environ, **_CHEAP_WEBKIT, "DISPLAY": display}
        service = webdriver.WebKitGTKService(path, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            # Selenium gives this driver's commands no limit, so a failure would hang the run.
            driver.command_executor.client_config.timeout = 120
            yield driver
