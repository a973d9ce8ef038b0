"""Clubs, tournaments and hosted races, through the client."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from faceup_client import Forbidden, NotFound, NotStarted, TournamentStarted
from faceup_lab.cli import main
from tests.client.bots import quitter, solver


def roles(client, club, **which):
    return {member.player.id: member.role for member in client.members(club, **which)}


def test_a_club_is_run_although_replies_are_lost(relay, sign_up):
    owner, friend = sign_up(relay.url), sign_up()
    me, them = owner.me(), friend.me()
    relay.lose_reply_to(b"POST /api/v1/clubs ")
    club = owner.create_club("The Lab")
    assert [each.id for each in owner.clubs()] == [club.id]
    assert club.code not in repr(club)

    assert friend.join_club(club.invitation_url).role == friend.clubs()[0].role == "pending"
    with pytest.raises(NotFound):
        friend.club(club.url)
    owner.set_role(club, them, "member")
    assert friend.club(club.url).code is None
    assert list(friend.leaderboard("saratoga", club=club)) == []

    relay.lose_reply_to(b"DELETE /api/v1/clubs/")
    owner.remove_member(club, them)
    assert (roles(owner, club), relay.lost) == ({me.id: "owner"}, 2)
    owner.edit_club(club, approval=False)
    assert owner.set_club_game(club, "freecell").game == "freecell"
    assert owner.set_club_game(club, None).game is None
    friend.join_club(owner.replace_club_code(club).code)
    owner.remove_member(club, them, ban=True)
    assert list(roles(owner, club, banned=True)) == [them.id]
    owner.lift_ban(club, them)
    friend.join_club(owner.club(club.id).code)
    friend.leave_club(club)
    owner.delete_club(club)
    assert owner.clubs() == friend.clubs() == []


def test_two_bots_wait_for_a_tournament_play_and_check_it(site, relay, sign_up, tmp_path, capsys):
    host, rival = sign_up(relay.url), sign_up()
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    cup = host.create_tournament("Cup", "saratoga", deals=2, duration_s=600, starts_at=tomorrow)
    site.call("deal_secret", cup.id)
    with pytest.raises(NotStarted):
        host.next_deal(host.join_tournament(cup))
    watched, games = host.watch_tournament(cup), []
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(rival.play_tournament, rival.tournament(cup.url), quitter)
        next(state for state in watched if state.tournament.entrants == 2)
        relay.lose_reply_to(b"PATCH ")
        assert host.edit_tournament(cup, starts_at=None).status == "running"
        relay.lose_reply_to(b"/next ")
        host.play_tournament(cup, solver, on_game=games.append)
    assert ([game.status for game in games], relay.lost) == (["won", "won"], 2)
    assert waiting.result().entry.started == 2
    with pytest.raises(TournamentStarted):
        host.edit_tournament(cup, deals=3)

    host.remove_entrant(cup, rival.me())
    with pytest.raises(Forbidden):
        rival.play_tournament(cup, quitter)
    host.restore_entrant(cup, rival.me())
    site.call("bring_forward", cup.id, "ends_at")
    *_, last = watched
    assert [(row.rank, row.wins) for row in last.results] == [(1, 2), (2, 0)]
    assert list(rival.tournament_standings(cup)) == list(last.results)
    assert rival.replay(host.tournament_standing(cup).games[0].replay).moves == games[0].moves
    (saved := tmp_path / "cup.jsonl").write_bytes(rival.tournament_results(cup))
    main(["verify", str(saved)])
    assert "2 entrants" in capsys.readouterr().out


def test_a_host_removes_one_bot_and_starts_with_another(sign_up):
    host, guest, intruder = sign_up(), sign_up(), sign_up()
    race = host.create_race("saratoga", seats=4, hosted=True)
    intruder.join_race(race)
    host.remove_racer(race, intruder.me())
    with pytest.raises(Forbidden):
        intruder.play_race(race, quitter)
    with ThreadPoolExecutor() as pool:
        pool.submit(guest.play_race, race, quitter)
        over = host.play_race(race, solver, start_with=2)
    assert [racer.status for racer in over.racers] == ["won", "resigned"]
