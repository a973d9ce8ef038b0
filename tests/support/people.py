"""A person at a browser with no scripts: cookies and forms, in this process or on a live site."""

import re

import httpx
from django.test import Client

from tests.support.callers import Caller

PASSWORD = "plenty of cards"


class Person(Caller):
    def __init__(self, url=None, *, address="127.0.0.1", is_guest=True):
        self.url = url
        if url:
            self.client = httpx.Client(base_url=url, timeout=30)
        else:
            self.client = Client(enforce_csrf_checks=True, REMOTE_ADDR=address)
        self.headers = {"X-CSRFToken": self.form_token()}
        self.id = self.ok("POST", "/guests")["id"] if is_guest else None

    def page(self, path):
        return self.client.get(path, **{"follow_redirects" if self.url else "follow": True})

    def form_token(self):
        page = self.page("/account/sign-in").text
        return re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]

    def post(self, path, /, token=None, **fields):
        """From a page that has just been opened, unless `token` names an earlier one."""
        fields["csrfmiddlewaretoken"] = token or self.form_token()
        return self.client.post(path, data=fields)

    def form(self, name, /, **fields):
        return self.post(f"/account/{name}", **fields)

    def shown_after(self, reply):
        return self.page(reply.headers["Location"]) if reply.status_code == 302 else reply

    def register(self, name, password=PASSWORD):
        return secret_on(self.form("register", name=name, password=password))

    def sign_in(self, name, password=PASSWORD):
        return self.form("sign-in", name=name, password=password).status_code

    def socket(self, path, url=None):
        url = url or self.url
        cookies = "; ".join(f"{name}={value}" for name, value in self.client.cookies.items())
        return super().socket(path, url, headers={"Cookie": cookies, "Origin": url})


def secret_on(page):
    found = re.search(r'class="secret">([^<]+)', page.text)
    return found and found[1]
