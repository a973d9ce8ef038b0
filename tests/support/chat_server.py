"""Stands in for Slack, Discord and Mattermost on loopback, over TLS.

It follows Slack's pages on webhook errors, rate limits and text objects, Discord's "Execute
Webhook" and "Rate Limits", and Mattermost's "Incoming webhooks". That a deleted Mattermost webhook
answers 400 is from its source.
"""

import html
import json
import re
import shutil
import ssl
import subprocess
import threading
from contextlib import suppress
from datetime import datetime
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from common import clock
from tests.support import stack
from tests.support.tools import require

SECRET = "x7Kq2mVw9RbT4nLp8ZcY3dHs"
PATHS = {
    "slack": f"/services/T0A1B2C3/B4D5E6F7/{SECRET}",
    "discord": f"/api/webhooks/123456789012345678/{SECRET}",
    "mattermost": f"/hooks/{SECRET}",
}
_GONE = {
    "slack": (410, "channel_is_archived"),
    "discord": (404, '{"message": "Unknown Webhook", "code": 10015}'),
    "mattermost": (400, '{"id": "web.incoming_webhook.invalid.app_error"}'),
}


class Received(NamedTuple):
    at: datetime
    payload: dict
    text: str  # as a reader sees it


class ChatServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate(), certificate().with_suffix(".key"))
        self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server_port}"
        self.paths, self.posts = [], []
        self.next_answers = []  # each a status and headers, given in place of posting
        self.is_deleted = self.is_slow = False
        self._is_closed = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._is_closed.set()
        self.shutdown()
        self.server_close()

    def address(self, service="slack"):
        return f"https://{self.host}{PATHS[service]}"

    @property
    def environment(self):
        """For a site that is to post here."""
        trust = {"SSL_CERT_FILE": str(certificate()), "no_proxy": "127.0.0.1"}
        return {"FACEUP_CHAT_HOSTS": self.host, **trust}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, (path, _, query) = self.server, self.path.partition("?")
        payload = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.paths.append(self.path)
        service = next((name for name, known in PATHS.items() if known == path), None)
        if server.next_answers:
            status, headers = server.next_answers.pop(0)
            return self._answer(status, "", headers)
        if server.is_deleted or service is None:
            return self._answer(*_GONE.get(service, (404, "no_service")))
        if (text := _shown(service, payload)) is None:
            return self._answer(400, "invalid_payload")
        server.posts.append(Received(clock.now(), payload, text.replace("\u200b", "")))
        if server.is_slow:
            return self._drip()
        if service == "discord":
            return self._answer(200, '{"id": "1"}') if "wait=true" in query else self._answer(204)
        return self._answer(200, "ok")

    def _answer(self, status, body="", headers=()):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def _drip(self):
        """Never silent for long, so that only a limit on the whole request ends it."""
        with suppress(OSError):
            self.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
            while not self.server._is_closed.wait(0.05):
                self.wfile.write(b"z")

    def log_message(self, *_):
        pass


def _shown(service, payload):
    """None for what the service would refuse or split."""
    if service == "slack":
        texts = [block["text"]["text"] for block in payload["blocks"]]
        fits = len(texts) <= 50 and all(1 <= len(text) <= 3000 for text in texts)
        text = html.unescape(re.sub(r"<(http[^>]*)>", r"\1", "\n".join(texts)))
        return text if fits else None
    field, limit = ("content", 2000) if service == "discord" else ("text", 16383)
    text = re.sub(r"\\([^\w\s]|_)", r"\1", payload[field])
    fits = 1 <= len(payload[field]) <= limit
    return (text if service == "discord" else html.unescape(text)) if fits else None


@cache
def certificate():
    file = stack.scratch_folder() / "chat.crt"
    subject = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
    command = [require(shutil.which("openssl"), "OpenSSL"), "req", "-x509", *subject, *key]
    files = ["-keyout", file.with_suffix(".key"), "-out", file]
    subprocess.run([*command, *files], check=True, capture_output=True)
    return file
