from clubs.models import Club
from tests.support.scenes import deal_known


def entered(*entrants, **terms):
    """A tournament of the first one's, with its deals made and everyone in."""
    tournament = entrants[0].new_tournament(**terms)
    deal_known(tournament["id"])
    for entrant in entrants:
        entrant.tournament(tournament, "join")
    return tournament


def club_of(owner, *members):
    club = Club.objects.create(name="The Office")
    for player in (owner, *members):
        club.memberships.create(player_id=player.id, role="owner" if player is owner else "member")
    return club.id


def refusal(caller, tournament, action, method="POST", body=None):
    path = "/".join(filter(None, ["/tournaments", tournament["id"], action]))
    error = caller.refused(method, path, body)
    return error["status"], error["code"]


def table(viewer, tournament, *columns):
    rows = viewer.standings(tournament)["results"]
    return [(row["rank"], row["player"]["name"], *(row[name] for name in columns)) for row in rows]
