"""Creating, joining and running clubs.

Whatever takes something away succeeds if it is gone already, as it is after a lost reply.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from faceup_client.calls import Calls, id_in, path_of, unique
from faceup_client.decoding import decode
from faceup_client.errors import Forbidden, NotFound
from faceup_client.replies import Club, ClubName, JoinedClub, Member, Player
from faceup_client.transport import without_none


class ClubCalls(Calls):
    def create_club(self, name: str, *, approval: bool = True) -> Club:
        return decode(Club, self._api.post("/clubs", name=name, approval=approval))

    def clubs(self) -> list[JoinedClub]:
        """The player's own, and then those that have yet to admit them."""
        reply = self._api.get("/clubs")
        lists = (decode(tuple[JoinedClub, ...], reply.get(name)) for name in ("results", "pending"))
        return [club for each in lists for club in each]

    def club(self, reference: str) -> Club:
        """By its id or its page's link. Only its members can find it."""
        return decode(Club, self._api.get(path_of("clubs", id_in(reference))))

    def join_club(self, code: str) -> JoinedClub:
        """By its code, or the invitation link that holds it."""
        return decode(JoinedClub, self._api.post("/clubs/join", code=code))

    def leave_club(self, club: ClubName) -> None:
        """Or withdraws the request to join it."""
        path = path_of("clubs", club.id, "members", self._own_id())
        with suppress(NotFound):
            self._api.send("DELETE", path)

    def edit_club(
        self, club: ClubName, *, name: str | None = None, approval: bool | None = None
    ) -> Club:
        changes = without_none(name=name, approval=approval)
        return decode(Club, self._api.send("PATCH", path_of("clubs", club.id), changes))

    def set_club_game(self, club: ClubName, game: str | None) -> Club:
        """Its daily leads for the members. With None, the site's featured game does."""
        return decode(Club, self._api.send("PATCH", path_of("clubs", club.id), {"game": game}))

    def replace_club_code(self, club: ClubName) -> Club:
        """The old invitation stops working."""
        return decode(Club, self._api.post(path_of("clubs", club.id, "code")))

    def delete_club(self, club: ClubName) -> None:
        """With its tournaments."""
        with suppress(NotFound):
            self._api.send("DELETE", path_of("clubs", club.id))

    def members(self, club: ClubName, *, banned: bool = False) -> Iterator[Member]:
        """Admins also see those who are `pending`, and can ask for those who are banned instead."""
        rows = self._api.rows(path_of("clubs", club.id, "bans" if banned else "members"))
        return unique((decode(Member, row) for row in rows), lambda member: member.player.id)

    def set_role(
        self, club: ClubName, player: Player, role: Literal["member", "admin", "owner"]
    ) -> None:
        """`member` admits one who is pending, and `owner` hands the club over."""
        try:
            self._api.send("PUT", path_of("clubs", club.id, "members", player.id), {"role": role})
        except Forbidden:
            # An admin who has stepped down is refused the repeat.
            if player.id != self._own_id() or self.club(club.id).role != role:
                raise

    def remove_member(self, club: ClubName, player: Player, *, ban: bool = False) -> None:
        """Or declines their request. Unless they are banned, the invitation lets them ask again."""
        if ban:
            self._api.send("PUT", path_of("clubs", club.id, "bans", player.id))
        else:
            self._remove_from(club, "members", player)

    def lift_ban(self, club: ClubName, player: Player) -> None:
        self._remove_from(club, "bans", player)

    def _remove_from(self, club: ClubName, roster: str, player: Player) -> None:
        try:
            self._api.send("DELETE", path_of("clubs", club.id, roster, player.id))
        except NotFound:
            if player.id != self._own_id():
                self.club(club.id)  # which raises if it was the club that could not be found

    def _own_id(self) -> str:
        return decode(Player, self._api.get("/me")).id
