"""How to send each request that an address and the site's past do not settle: all writes."""

from accounts.models import Invitation
from benchmarks.service.aged.cast import STRANGER, Cast, new_name
from benchmarks.service.aged.history import BIG_CLUB, GAME, PASSWORD
from benchmarks.service.aged.visits import Recipe, Request

_TOURNAMENT = {"name": "Cup", "game": GAME, "deals": 1, "duration_s": 600}


def _plain(**body: object) -> Recipe:
    return lambda cast: Request(body=body)


def _named(cast: Cast) -> Request:
    return Request(body={"name": new_name()})


def _token(**body: object) -> Recipe:
    def recipe(cast: Cast) -> Request:
        guest = cast.guest()
        return Request({"id": cast.post("/tokens", guest)["id"]}, body, guest)

    return recipe


def _bot(cast: Cast) -> Request:
    owner, _ = cast.account()
    return Request({"id": cast.post("/bots", owner)["id"]}, who=owner)


def _account(cast: Cast) -> Request:
    owner, typed = cast.account()
    return Request(body=typed, who=owner)


def _way_in(cast: Cast) -> Request:
    return Request(body=cast.account()[1], who=cast.guest())


def _in_play(**body: object) -> Recipe:
    return lambda cast: Request({"id": cast.attempt()}, body)


def _own_lobby(cast: Cast) -> Request:
    return Request({"id": cast.lobby()["id"]})


def _hosted(cast: Cast) -> Request:
    race, guest = cast.hosted_lobby()
    return Request({"id": race}, {"player": guest})


def _member(**body: object) -> Recipe:
    return lambda cast: Request({"player": cast.member()}, body)


def _banned(cast: Cast) -> Request:
    member = cast.member()
    cast.call(cast.veteran, "PUT", f"/clubs/{BIG_CLUB}/bans/{member}")
    return Request({"player": member})


def _own_club(cast: Cast) -> Request:
    founder = cast.guest()
    return Request({"id": cast.post("/clubs", founder, name="Club")["id"]}, who=founder)


def _own_tournament(**body: object) -> Recipe:
    def recipe(cast: Cast) -> Request:
        creator, terms = cast.guest(), {**_TOURNAMENT, "starts_at": cast.tomorrow}
        return Request({"id": cast.post("/tournaments", creator, **terms)["id"]}, body, creator)

    return recipe


def _tournament(*steps: str) -> Recipe:
    def recipe(cast: Cast) -> Request:
        tournament = cast.post("/tournaments", cast.guest(), **_TOURNAMENT)["id"]
        for step in steps:
            cast.post(f"/tournaments/{tournament}/{step}")
        return Request({"id": tournament})

    return recipe


_API: dict[str, Recipe] = {
    "POST /players": lambda cast: Request(who=STRANGER),
    "POST /guests": lambda cast: Request(who=STRANGER),
    "PATCH /me": _named,
    "DELETE /me": lambda cast: Request(who=cast.guest()),
    "PUT /me/visibility": _plain(private=False),
    "PATCH /me/settings": _plain(felt="blue"),
    "POST /tokens": _plain(),
    "PATCH /tokens/{id}": _token(name="Laptop"),
    "DELETE /tokens/{id}": _token(),
    "POST /tokens/{id}/rotate": _token(),
    "POST /bots": _named,
    "DELETE /bots/{id}": _bot,
    "POST /attempts": _plain(game=GAME, daily="today"),
    "POST /attempts, random": _plain(game=GAME),
    "POST /attempts, by difficulty": _plain(game=GAME, difficulty=3),
    "POST /attempts/{id}/moves": _in_play(version=0, moves=["draw"]),
    "POST /attempts/{id}/resign": _in_play(),
    "POST /attempts/{id}/pause": _in_play(),
    "POST /attempts/{id}/resume": _in_play(),
    "POST /attempts/{id}/hint": _in_play(),
    "POST /replays/{id}/practice": _plain(moves=10),
    "POST /races": _plain(game=GAME),
    "POST /races, against the house": _plain(game=GAME, opponent="house-easy"),
    "POST /races, against a ghost": lambda cast: Request(
        body={"game": GAME, "opponent": "ghost"}, who=cast.guest()
    ),
    "POST /races/quick": _plain(game=GAME),
    "POST /races/{id}/join": lambda cast: Request({"id": cast.lobby(cast.guest())["id"]}),
    "POST /races/{id}/ready": _own_lobby,
    "POST /races/{id}/start": lambda cast: _hosted(cast)._replace(body=None),
    "POST /races/{id}/remove": _hosted,
    "POST /races/{id}/readmit": _hosted,
    "POST /races/{id}/leave": _own_lobby,
    "POST /races/{id}/claim": _plain(),
    "POST /races/{id}/rematch": _plain(),
    "GET /race-codes/{code}": lambda cast: Request({"code": cast.lobby()["code"]}),
    "POST /clubs": _named,
    "POST /clubs/join": lambda cast: Request(body={"code": cast.past["join"]}, who=cast.guest()),
    "PATCH /clubs/{id}": _named,
    "DELETE /clubs/{id}": _own_club,
    "POST /clubs/{id}/code": _own_club,
    "PUT /clubs/{id}/members/{player}": _member(role="admin"),
    "DELETE /clubs/{id}/members/{player}": _member(),
    "PUT /clubs/{id}/bans/{player}": _member(),
    "DELETE /clubs/{id}/bans/{player}": _banned,
    "POST /tournaments": _plain(**_TOURNAMENT, club=BIG_CLUB),
    "PATCH /tournaments/{id}": _own_tournament(name="Plate"),
    "POST /tournaments/{id}/cancel": _own_tournament(),
    "POST /tournaments/{id}/join": _tournament(),
    "POST /tournaments/{id}/leave": _tournament("join"),
    "POST /tournaments/{id}/next": _tournament("join"),
    "PUT /tournaments/{id}/entrants/{player}": _plain(),
    "DELETE /tournaments/{id}/entrants/{player}": _plain(),
    "POST /reports": lambda cast: Request(body={"player": cast.veteran.id}, who=cast.guest()),
}

RECIPES: dict[str, Recipe] = {
    **{name.replace(" /", " /api/v1/", 1): recipe for name, recipe in _API.items()},
    "GET /join": lambda cast: Request(query=f"code={cast.past['join']}"),
    "GET /report": lambda cast: Request(query=f"player={cast.past['player']}"),
    "GET /welcome/{code}": lambda cast: Request(
        {"code": Invitation.objects.create().code}, who=STRANGER
    ),
    "GET /account/new/{id}": lambda cast: Request({"id": "saved"}),
    "GET /metrics": lambda cast: Request(who=cast.monitor),
    "POST /account/name": _named,
    "POST /account/visibility": _plain(private="no"),
    "POST /account/register": lambda cast: Request(
        body={"name": new_name(), "password": PASSWORD}, who=cast.guest()
    ),
    "POST /account/sign-in": _way_in,
    "POST /account/recover": _way_in,
    "POST /account/password": _account,
    "POST /account/delete": _account,
    "POST /account/sign-out": _account,
    "POST /account/tokens": _plain(action="create"),
    "POST /clubs/{id}/change": lambda cast: Request(body={"do": f"remove {cast.member()}"}),
}
