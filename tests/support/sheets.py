"""Reads the sheet at the end of a game, as the table would fetch it."""

import re
from html import unescape


def _words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


class Sheet:
    def __init__(self, person, attempt):
        reply = person.page(f"/attempts/{attempt['id']}/ending")
        assert reply.status_code == 200
        self.html, self.words = reply.text, _words(reply.text)
        self.shared = unescape(re.search(r'data-share-text="([^"]*)"', self.html)[1])
        self.ranks = self._each(r'class="aside">(.*?)</dd>')
        self.rows = self._each(r"<li\b[^>]*>(.*?)</li>")
        self.steps = self._each(r'class="button[^>]*>(.*?)</')

    def _each(self, pattern):
        return [*map(_words, re.findall(pattern, self.html, re.DOTALL))]
