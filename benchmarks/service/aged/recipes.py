"""How to build each request that needs more than its URL. Every write does."""

from django.contrib.sessions.backends.db import SessionStore

from accounts.models import Device, DeviceLink, Invitation, LinkStage, Player
from accounts.services import device_links
from analysis.models import Loss
from benchmarks.service.aged.fixtures import STRANGER, Fixtures, Person, new_name, signed_in
from benchmarks.service.aged.history import BIG_CLUB, GAME, PASSWORD
from benchmarks.service.aged.visits import Recipe, Request
from faceup_engine import deal
from fair_play.queues import SITE
from games.models import Attempt
from pages.views.device_links import ASKED_LINK

_TOURNAMENT = {"name": "Cup", "game": GAME, "deals": 1, "duration_s": 600}
_SEASON = {"name": "League", "games": [GAME], "every": "day", "rounds": 1}


def _plain(**body: object) -> Recipe:
    return lambda data: Request(body=body)


def _named(data: Fixtures) -> Request:
    return Request(body={"name": new_name()})


def _token(**body: object) -> Recipe:
    def recipe(data: Fixtures) -> Request:
        guest = data.guest()
        return Request({"id": data.post("/tokens", guest)["id"]}, body, guest)

    return recipe


def _bot(data: Fixtures) -> Request:
    owner, _ = data.account()
    return Request({"id": data.post("/bots", owner)["id"]}, who=owner)


def _account(data: Fixtures) -> Request:
    owner, typed = data.account()
    return Request(body=typed, who=owner)


def _sign_in(data: Fixtures) -> Request:
    return Request(body=data.account()[1], who=data.guest())


def _link(shower: Person, stage: LinkStage = LinkStage.SHOWN) -> DeviceLink:
    link = device_links.start(Device.objects.get(session=shower.session))
    link.stage = stage
    link.save()
    return link


def _own_link(stage: LinkStage) -> Recipe:
    def recipe(data: Fixtures) -> Request:
        link = _link(data.veteran, stage)
        return Request({"id": link.pk}, {"number": link.number})

    return recipe


def _approved_link(data: Fixtures) -> Request:
    link, session = _link(data.veteran, LinkStage.APPROVED), SessionStore()
    session[ASKED_LINK] = link.pk
    session.save()
    return Request(body={"link": link.pk, "player": ""}, who=Person(session=session.session_key))


def _other_device(data: Fixtures) -> Request:
    other = signed_in(Player.objects.get(pk=data.veteran.id))
    return Request(body={"device": Device.objects.get(session=other.session).pk})


def _in_play(**body: object) -> Recipe:
    return lambda data: Request({"id": data.attempt()}, body)


def _next_puzzle(**body: object) -> Recipe:
    def recipe(data: Fixtures) -> Request:
        data.post(f"/puzzles/{data.post('/puzzles/next', **body)['id']}/tries", moves=[])
        return Request(body=body)

    return recipe


def _mistake(data: Fixtures) -> Request:
    game = Attempt.objects.get(pk=data.attempt())
    Loss.objects.create(
        attempt=game, player=game.player, played_at=game.started_at, position=game.deal, lost_at=1
    )
    return Request({"id": game.id})


def _own_lobby(data: Fixtures) -> Request:
    return Request({"id": data.lobby()["id"]})


def _hosted(data: Fixtures) -> Request:
    race, guest = data.hosted_lobby()
    return Request({"id": race}, {"player": guest})


def _member(**body: object) -> Recipe:
    return lambda data: Request({"player": data.member()}, body)


def _banned(data: Fixtures) -> Request:
    member = data.member()
    data.call(data.veteran, "PUT", f"/clubs/{BIG_CLUB}/bans/{member}")
    return Request({"player": member})


def _own_club(data: Fixtures) -> Request:
    owner = data.guest()
    return Request({"id": data.post("/clubs", owner, name="Club")["id"]}, who=owner)


def _own_tournament(**body: object) -> Recipe:
    def recipe(data: Fixtures) -> Request:
        creator, terms = data.guest(), {**_TOURNAMENT, "starts_at": data.tomorrow}
        return Request({"id": data.post("/tournaments", creator, **terms)["id"]}, body, creator)

    return recipe


def _tournament(*steps: str) -> Recipe:
    def recipe(data: Fixtures) -> Request:
        tournament = data.post("/tournaments", data.guest(), **_TOURNAMENT)["id"]
        for step in steps:
            data.post(f"/tournaments/{tournament}/{step}")
        return Request({"id": tournament})

    return recipe


def _new_season(data: Fixtures) -> Request:
    return _own_club(data)._replace(body={**_SEASON, "rounds": 90})


def _own_season(data: Fixtures) -> Request:
    club = _own_club(data)
    season = data.post(f"/clubs/{club.values['id']}/seasons", club.who, **_SEASON)
    return Request({"id": season["id"]}, who=club.who)


def _held_win(data: Fixtures) -> Request:
    """The veteran's, which the host has just held, so that it can be appealed."""
    for decision in ("count", "hold"):
        data.post(
            f"/fair-play/site/wins/{data.past['win']}/decisions", data.staff, decision=decision
        )
    return Request()


def _decision(scope: str) -> Recipe:
    def recipe(data: Fixtures) -> Request:
        who, path = data.staff if scope == SITE else data.veteran, f"/fair-play/{scope}/wins"
        held = data.post(f"{path}/{data.past['win']}/decisions", who, decision="hold")
        return Request(
            {"scope": scope}, {"decision": "count", "seen": held["latest_decision"]}, who
        )

    return recipe


def _lists_of_wins(route: str) -> dict[str, Recipe]:
    def recipe(scope: str, query: str) -> Recipe:
        return lambda data: Request(
            {"scope": data.past.get(scope, SITE)},
            who=data.staff if scope == SITE else None,
            query=query.format_map(data.past),
        )

    queries = ("show=queue", "show=decided", "show=all", "show=all&player={players}")
    return {
        f"{route}, {scope} {query}": recipe(scope, query)
        for scope in (SITE, "clubs", "tournaments")
        for query in (*queries, "show=all&date={date}")
    }


_API: dict[str, Recipe] = {
    "POST /players": lambda data: Request(who=STRANGER),
    "POST /guests": lambda data: Request(who=STRANGER),
    "PATCH /me": _named,
    "DELETE /me": lambda data: Request(who=data.guest()),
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
    "POST /attempts/{id}/coach": _in_play(),
    "POST /replays/{id}/practice": _plain(moves=10),
    "POST /puzzles/next": _next_puzzle(),
    "POST /puzzles/next, of one game": _next_puzzle(game=GAME),
    "POST /puzzles/next, in a run": _next_puzzle(run=True),
    "POST /puzzles/{id}/tries": lambda data: Request(
        {"id": data.post("/puzzles/next")["id"]}, {"moves": []}
    ),
    "POST /analysis": _plain(game=GAME, position=deal(GAME, "unseen").to_text()),
    "POST /races": _plain(game=GAME),
    "POST /races, against the house": _plain(game=GAME, opponent="house-easy"),
    "POST /races, against a ghost": lambda data: Request(
        body={"game": GAME, "opponent": "ghost"}, who=data.guest()
    ),
    "POST /races/quick": _plain(game=GAME),
    "POST /races/{id}/join": lambda data: Request({"id": data.lobby(data.guest())["id"]}),
    "POST /races/{id}/ready": _own_lobby,
    "POST /races/{id}/start": lambda data: _hosted(data)._replace(body=None),
    "POST /races/{id}/remove": _hosted,
    "POST /races/{id}/readmit": _hosted,
    "POST /races/{id}/leave": _own_lobby,
    "POST /races/{id}/claim": _plain(),
    "POST /races/{id}/rematch": _plain(),
    "GET /race-codes/{code}": lambda data: Request({"code": data.lobby()["code"]}),
    "POST /clubs": _named,
    "POST /clubs/join": lambda data: Request(body={"code": data.past["join"]}, who=data.guest()),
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
    "POST /clubs/{id}/seasons": _new_season,
    "POST /seasons/{id}/end": _own_season,
    "POST /seasons/{id}/cancel": _own_season,
    "POST /seasons/{id}/next": _own_season,
    "POST /attempts/{id}/appeal": _held_win,
    "POST /fair-play/{scope}/wins/{win}/decisions": _decision(BIG_CLUB),
    "POST /fair-play/{scope}/wins/{win}/decisions, for the site": _decision(SITE),
    **_lists_of_wins("GET /fair-play/{scope}/wins"),
    "POST /reports": lambda data: Request(body={"player": data.veteran.id}, who=data.guest()),
}

RECIPES: dict[str, Recipe] = {
    **{name.replace(" /", " /api/v1/", 1): recipe for name, recipe in _API.items()},
    "GET /join": lambda data: Request(query=f"code={data.past['join']}"),
    "GET /report": lambda data: Request(query=f"player={data.past['player']}"),
    "GET /welcome/{code}": lambda data: Request(
        {"code": Invitation.objects.create().code}, who=STRANGER
    ),
    "GET /account/new/{id}": lambda data: Request({"id": "saved"}),
    "GET /metrics": lambda data: Request(who=data.monitor),
    "POST /mistakes/{id}": _mistake,
    "POST /account/name": _named,
    "POST /account/visibility": _plain(private="no"),
    "POST /account/register": lambda data: Request(
        body={"name": new_name(), "password": PASSWORD}, who=data.guest()
    ),
    "POST /account/sign-in": _sign_in,
    "POST /account/recover": _sign_in,
    "POST /account/password": _account,
    "POST /account/delete": _account,
    "POST /account/sign-out": _account,
    "POST /account/devices/sign-out": _other_device,
    "POST /account/links": _plain(),
    "GET /account/links/{id}": _own_link(LinkStage.SHOWN),
    "POST /account/links/{id}": _own_link(LinkStage.ASKED),
    "POST /account/links/{id}/cancel": _own_link(LinkStage.SHOWN),
    "POST /link": lambda data: Request(body={"code": _link(data.veteran).code}, who=data.guest()),
    "POST /link/wait": _approved_link,
    "POST /account/tokens": _plain(action="create"),
    "POST /attempts/{id}/appeal": _held_win,
    "POST /fair-play/{scope}/{win}/decide": _decision(BIG_CLUB),
    "POST /clubs/{id}/chat/change": _plain(do="disconnect"),
    "POST /seasons/{id}/change": lambda data: _own_season(data)._replace(body={"do": "next"}),
    "POST /clubs/{id}/change": lambda data: Request(body={"do": f"remove {data.member()}"}),
}
