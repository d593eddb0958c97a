"""A club, and the rules for who is in it and who owns it."""

from dataclasses import dataclass
from typing import NamedTuple

from _livemines_core.clubs.calendar import Calendar
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

MOST_MEMBERS = 200
MOST_CLUBS = 20


class Member(NamedTuple):
    joined_at: int
    seen_at: int


def board_id(club: str, week: int, board: int) -> str:
    return f"club:{club}:{week}:{board}"


def parts_of_board(identifier: str) -> tuple[str, int, int]:
    _, club, week, board = identifier.split(":")
    return club, int(week), int(board)


def wrong_invite() -> Refusal:
    text = Text("clubs.wrong_invite", "No club has that invitation. It may have been replaced.")
    return Refusal("forbidden", text)


@dataclass
class Club:
    id: str
    name: str
    owner: str
    invite: str
    removed: list[str]
    calendar: Calendar
    begun_week: int
    members: dict[str, Member]  # The longest-standing first.

    def board_ids(self, week: int) -> list[str]:
        return [board_id(self.id, week, n) for n in range(len(self.calendar.plan_of(week).levels))]

    def check_member(self, player: str) -> None:
        if player not in self.members:
            text = Text(
                "clubs.members_only", "Only its members can see a club. Ask one to invite you."
            )
            raise Refusal("forbidden", text)

    def check_owner(self, player: str) -> None:
        self.check_member(player)
        if player != self.owner:
            raise Refusal(
                "forbidden", Text("clubs.owner_only", "Only the club's owner can do that.")
            )

    def join(self, player: str, invite: str, now: int) -> None:
        if player in self.members:
            return
        if invite != self.invite:
            raise wrong_invite()
        if player in self.removed:
            text = Text(
                "clubs.removed", "You were removed from this club. You need a new invitation."
            )
            raise Refusal("forbidden", text)
        if len(self.members) >= MOST_MEMBERS:
            text = Text("clubs.full", "A club has at most {most} members.", most=MOST_MEMBERS)
            raise Refusal("forbidden", text)
        # No two join at the same moment, so that it is clear who has stood longest.
        latest = max((it.joined_at for it in self.members.values()), default=0)
        self.members[player] = Member(max(now, latest + 1), now)

    def leave(self, player: str, heir: str | None) -> None:
        self.members.pop(player, None)
        if self.owner == player and self.members:
            self.owner = heir if heir in self.members else next(iter(self.members))

    def remove(self, player: str) -> None:
        if player == self.owner:
            text = Text("clubs.remove_self", "To give up your own place, leave the club.")
            raise Refusal("bad_message", text)
        if self.members.pop(player, None):
            self.removed = [*self.removed, player][-MOST_MEMBERS:]

    def hand_over(self, player: str) -> None:
        if player not in self.members:
            raise Refusal("not_found", Text("clubs.no_member", "That player is not in this club."))
        self.owner = player
