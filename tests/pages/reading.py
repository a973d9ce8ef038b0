import re
from html import unescape


def text_of(page):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", page.text.partition("<main>")[2])).split())


def picker_on(page):
    """The names in the page's last game picker, and the one that is chosen."""
    picker = re.findall(r'class="game-picker".*?</(?:nav|fieldset)>', page.text, re.DOTALL)[-1]
    choices = re.findall(r"<(?:a|input) ([^>]*)>\s*(?:<span>)?([^<]+)", picker)
    chosen = [name for marks, name in choices if re.search("aria-current|checked", marks)]
    return [unescape(name) for _, name in choices], unescape("".join(chosen))
