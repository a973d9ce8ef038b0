"""Links as they come out of a chat."""

TAILS = (".", "),", "%E3%80%82", "!%20%F0%9F%8E%89%EF%B8%8F", "%E2%80%A6%E2%80%8E", "%3E?ref=chat")


def test_the_punctuation_after_a_link_is_dropped(people, clock):
    ann, bo, _ = people
    club = ann.ok("POST", "/clubs", {"name": "Aces"})
    cup = ann.organise(club=club["id"])
    race = ann.ok("POST", "/races", {"game": "saratoga"})["id"]
    calendar = club["calendar_url"].removeprefix("http://testserver")
    links = (f"/tournaments/{cup}", f"/race/{race}", f"/clubs/{club['id']}", f"/players/{bo.id}")
    for link, tail in zip((*links, calendar, "/rules/saratoga"), TAILS, strict=True):
        assert ann.client.get(link + tail).status_code == 200, link
    invitation = ann.client.get(f"/join/{club['code']}?tournament={cup}).")
    assert invitation["Location"] == f"/tournaments/{cup}"

    assert ann.client.get(f"/api/v1/tournaments/{cup}.").status_code == 404
    assert "Is it this?" in ann.client.get("/join?code=Is%20it%20this?").text
