import re
from html import unescape


def text_of(page):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", page.text.partition("<main>")[2])).split())


def picker_on(page):
    """The games in the page's last picker, and the one of them that is chosen."""
    picker = re.findall(r'class="game-picker".*?</(?:details|select)>', page.text, re.DOTALL)[-1]
    choices = re.findall(r"<(?:a href|option value)([^>]*)>([^<]+)", picker)
    chosen = [name for marks, name in choices if re.search("aria-current|selected", marks)]
    return [unescape(name) for _, name in choices], unescape("".join(chosen))
