"""Plain slurs and obscenities, and the host's own words. Anything subtler is left to reports."""

import re
from functools import cache

from django.conf import settings

from accounts.look_alikes import in_latin

# A word is refused only where it stands alone. A star lets other letters follow, or come before.
_ENGLISH = """
    *fuck* *cunt* *nigger* *nigga* *faggot* *asshole* *arsehole* bitch* *cocksuck* *dickhead*
    *blowjob* *handjob* *bullshit* *dipshit* *shithead* *shitface* *shithole* hitler* *dildo*
    *towelhead* *raghead* *wetback* *pedophil* *paedophil* *porchmonkey* *siegheil* *cumshot*
    *ofabitch* *fhitler* *heilhitler*
    whore whores slut sluts slutty shit shits shitty shitter shite twat twats wank wanker wankers
    cock cocks pussy penis vagina tits jizz porn porno rapist rapists fag fags tranny trannies
    retard retards retarded kike kikes spic spics chink chinks gook gooks paki pakis nazi nazis
"""
_OTHER_LANGUAGES = """
    *arschloch* *hurensohn* fotze wichser putain salope connard encule puta mierda maricon
    gilipollas caralho vaffanculo kurwa хуй* *пизд* блядь блять пидор* пидар*
"""
_INNOCENT = "scunthorpe snigger* niggard* pussy-cat* pussy-willow* blue-tits cock-robin"
_STAND_INS = {
    "a": "4@*",
    "e": "3*",
    "i": "1!*",
    "l": "1|",
    "o": "0*",
    "s": "5$",
    "t": "7",
    "u": "v*",
}
_LETTER = r"[^\W\d_]"


def has_refused_word(name: str) -> bool:
    refused = _any_of(*f"{_ENGLISH} {_OTHER_LANGUAGES}".split())
    hosts = _any_of(*settings.REFUSED_WORDS)
    for spelling in _spellings(name):
        doubtful = _any_of(*_INNOCENT.split()).sub(" ", spelling)
        # A number that could be read as a word, such as 7175, is still a number.
        is_spelt = any(re.search(_LETTER, found) for found in refused.findall(doubtful))
        if is_spelt or hosts.search(spelling):
            return True
    return False


def words_in(name: str) -> list[str]:
    """In small Latin letters where they pass for those, and parted at a capital too."""
    return re.findall(f"{_LETTER}+", _parted(in_latin(name)).casefold())


def _spellings(name: str) -> set[str]:
    """As written, parted at its capitals, and with letters that were spaced out closed up."""
    latin = in_latin(name)
    closed_up = re.sub(r"(?<![^\W_]{2})(?<=[^\W_])[\W_]+(?=[^\W_](?![^\W_]))", "", latin)
    # A capital and its small letter may pass for different ones, as Cyrillic's en does.
    small = in_latin(name.casefold())
    return {each.casefold() for each in (latin, _parted(latin), closed_up, small)}


def _parted(text: str) -> str:
    return re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text)


@cache
def _any_of(*words: str) -> re.Pattern[str]:
    return re.compile("|".join(map(_pattern, words)) or "(?!)")


def _pattern(word: str) -> str:
    """Any letter may be drawn out or stood in for, and a hyphen is any gap or none."""
    # Only doubled, a letter of a short word often makes another word, as in Shiite.
    drawn_out = "[{0}]+" if "*" in word else "[{0}](?:[{0}][{0}]+)?"
    letters = "".join(
        r"[\W_]*" if each == "-" else drawn_out.format(re.escape(each + _STAND_INS.get(each, "")))
        for each in in_latin(word.strip("*").casefold()).casefold()
    )
    before = "" if word.startswith("*") else f"(?<!{_LETTER})"
    after = "" if word.endswith("*") else f"(?!{_LETTER})"
    return f"{before}{letters}{after}"
