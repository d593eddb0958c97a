"""A co-op team's colours, which stay with its players from board to board."""

from .game import MAX_SEATS, Game


def team_of(game: Game) -> tuple[str, ...]:
    """The players by colour. A newcomer takes an absent player's only when no other is left."""
    team, players = list(game.facts.header.team), game.facts.players
    for seat, player in enumerate(players):
        if player in team:
            continue
        if len(team) < MAX_SEATS:
            team.append(player)
        else:
            team[next(i for i, held in enumerate(team) if held not in players[:seat])] = player
    return tuple(team)


def colors_of(game: Game) -> list[int] | None:
    """Each seat's colour, on a shared board."""
    if not game.facts.header.rules.shared:
        return None
    return list(map(team_of(game).index, game.facts.players))
