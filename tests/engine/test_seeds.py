"""Seeds as people write them, in the kit, the API and the site's form."""

import pytest

from faceup_engine import BadSeed, deal
from faceup_engine.dealing import clean_seed, seed_notice
from faceup_engine.seed_ranges import Seeds
from faceup_engine.variants import FREECELL, SARATOGA
from faceup_lab.cli import main

LAST = ["2,147,483,647", "2.147.483.647", "2 147 483 647", "2\u202f147\u202f483\u202f647"]


@pytest.mark.parametrize(
    ("seed", "spellings"),
    [("2147483647", LAST), ("11982", ["#11982", "# 11,982", "Game #11982", "MS 11'982"])],
)
def test_a_number_is_read_as_it_is_written(seed, spellings):
    assert {clean_seed(each) for each in spellings} == {seed}


@pytest.mark.parametrize("raw", ["3,4,5", "1.5", "1,000.000", "0,001", "#", "##1", "#word", "1#"])
def test_what_is_not_plainly_one_number_is_refused(raw):
    with pytest.raises(BadSeed):
        clean_seed(raw)


def test_a_seed_that_only_looks_like_microsofts_keeps_its_layout_and_gets_a_notice(capsys):
    for seed in ("ms11982", "ms-1", "game1", "ms0", "3000000000", "2147483648", "0", "-1"):
        assert clean_seed(seed) == seed
        assert "not" in seed_notice(FREECELL, seed)
        assert seed_notice(SARATOGA, seed) is None
    assert [seed_notice(FREECELL, seed) for seed in ("1", "2147483647", "msg")] == [None] * 3

    main(["deal", "--game", "freecell", "--seed", "MS11982"])
    out, err = capsys.readouterr()
    assert out.startswith("6C 7S TS TC 3D 2D 9C\n")
    assert "not Microsoft's deal 11982" in err


@pytest.mark.parametrize("text", ["1-32,000", "1,000", "1-1,000,000"])
def test_a_list_of_seeds_is_not_misread_for_its_thousands(text):
    with pytest.raises(BadSeed, match="commas separate seeds"):
        Seeds(text)


def test_the_api_reads_them_too(bot):
    first = bot.start("freecell", seed="#1")
    assert (first["seed"], first["notice"]) == ("1", None)
    other = bot.start("freecell", seed=3_000_000_000)
    assert other["board"] == deal(FREECELL, "3000000000").to_json()
    assert "not one of Microsoft's deals" in other["notice"]


def test_the_form_leads_to_the_deal_that_was_meant_and_a_link_keeps_its_own(db, client):
    for typed in ("ms11982", "#11,982"):
        assert client.get("/play/freecell", {"seed": typed}).url == "/play/freecell/11982"
    assert client.get("/play/saratoga", {"seed": "ms1"}).url == "/play/saratoga/ms1"
    assert client.get("/play/freecell/ms11982").status_code == 200
