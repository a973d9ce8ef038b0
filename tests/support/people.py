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

    def show_code(self):
        """Returns the address of the page that shows it, and the code."""
        path = self.form("links").headers["Location"]
        return path, secret_on(self.page(path))

    def ask_with(self, code):
        """Returns the number that this device is given, if any."""
        page = self.shown_after(self.post("/link", code=code))
        found = re.search(r'class="number">(\d+)', page.text)
        return found and found[1]

    def send_form(self, page, path, **changes):
        """Sends the hidden fields of a page that was opened earlier."""
        fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))
        return self.client.post(path, data={**fields, **changes})

    def finish_link(self):
        return self.send_form(self.page("/link/wait"), "/link/wait")

    def add_device(self, new):
        path, code = self.show_code()
        self.post(path, number=new.ask_with(code))
        assert new.finish_link().status_code == 302
        return new

    def socket(self, path, url=None):
        url = url or self.url
        cookies = "; ".join(f"{name}={value}" for name, value in self.client.cookies.items())
        return super().socket(path, url, headers={"Cookie": cookies, "Origin": url})


def secret_on(page):
    found = re.search(r'class="secret">([^<]+)', page.text)
    return found and found[1]
