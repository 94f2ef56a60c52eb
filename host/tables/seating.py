"""Who sits where. Each function takes a table and returns the table as it is afterwards."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from engines.game import Refusal, Seat
from host.tables import drafts
from host.tables.table import Person, Player, Table, TableBase

OFFER_SECONDS = 60  # how long a vacated seat waits for a teammate before the AI takes it
MAX_PLAYERS = 25  # as many as one menu can list


class NotSeated(Refusal):
    """An onlooker tried to play at a table that they could join."""

    def __init__(self, table: TableBase, person_id: int) -> None:
        text = "You are not in this game. Press Join first."
        if table.seen.get(person_id):
            text += " You have seen its secrets, so not every seat is open to you."
        super().__init__(text)
        self.table = table


def check_open(table: Table) -> None:
    if table.finished:
        raise Refusal("This game is over.")


def require_player(table: Table, person: Person) -> Player:
    if player := table.player(person.id):
        return player
    if table.finished or not open_seats(table, person.id):
        raise Refusal("You are not in this game.")
    raise NotSeated(table, person.id)


def why_not_seated(table: TableBase, person_id: int, seat: Seat) -> str | None:
    """Why a person may not take a seat, if they may not."""
    if seat.must_not_know & table.seen.get(person_id, frozenset()):
        return f"You have seen this game's secrets, so you cannot play as {seat.title}."
    others = [player for player in table.seated(seat.id) if player.id != person_id]
    if seat.capacity is not None and len(others) >= seat.capacity:
        return f"The {seat.title} seat is taken."
    if table.sides.get(person_id, seat.team) != seat.team:
        if len({each.team for each in table.seats.values()}) > 2:
            return "You have played in another seat in this game."
        return "You are playing for the other team in this game."
    if not table.player(person_id) and len(table.players) >= MAX_PLAYERS:
        return f"This table is full, with {MAX_PLAYERS} players."
    return None


def open_seats(table: TableBase, person_id: int) -> list[Seat]:
    """The seats that a person could take or move to."""
    mine = table.player(person_id)
    return [
        seat
        for seat in table.seats.values()
        if not why_not_seated(table, person_id, seat) and not (mine and mine.seat == seat.id)
    ]


def sit(table: Table, person: Person, seat_id: str, now: float) -> Table:
    check_open(table)
    seat = table.seats.get(seat_id)
    if seat is None:
        raise Refusal("This game has no such seat.")
    before = table.player(person.id)
    if before and before.seat == seat_id:
        return table
    if reason := why_not_seated(table, person.id, seat):
        raise Refusal(reason)
    player = Player(person.id, person.name, seat_id)
    if table.running and not before and person.id not in table.sides:
        table = _note_if_late(table, person)
    players = [player if other is before else other for other in table.players]
    table = replace(
        drafts.forget(table, person.id),
        players=tuple(players) if before else (*players, player),
        host_id=table.host_id or person.id,
        notice=f"{person.name} is now a {seat.title}." if table.running else "",
    )
    return _review_offers(show_secrets(table), before, now)


def _note_if_late(table: Table, person: Person) -> Table:
    if not (table.players or table.sides):  # it was dealt for whoever comes
        return table
    latecomers = table.credit.latecomers | {person.id}
    return replace(table, credit=replace(table.credit, latecomers=latecomers))


def join(table: Table, person: Person, now: float) -> Table:
    """Sit on the smallest team that one may, and not in its lead seat if there is another."""
    check_open(table)
    if table.player(person.id):
        raise Refusal("You are already in this game.")
    seats = open_seats(table, person.id)
    if not seats:
        side = table.sides.get(person.id)
        shared = max(table.seats.values(), key=lambda s: (s.capacity is None, s.team == side))
        reason = why_not_seated(table, person.id, shared) if shared.capacity is None else None
        raise Refusal(reason or "There is no free seat in this game.")
    seat = min(seats, key=lambda seat: (len(team_of(table, seat.team)), seat.capacity == 1))
    return sit(table, person, seat.id, now)


def remove(table: Table, player: Player, notice: str, now: float) -> Table:
    players = tuple(other for other in table.players if other.id != player.id)
    host_id = table.host_id
    if host_id == player.id:
        host_id = players[0].id if players else None
        notice += f" {players[0].name} hosts now." if players else ""
    table = replace(
        drafts.forget(table, player.id), players=players, host_id=host_id, notice=notice
    )
    if table.in_lobby and not players:
        return replace(table, cancelled=True)
    return _review_offers(table, player, now)


def show_secrets(table: Table) -> Table:
    """Record what everybody's seat shows them. That is looking, and taking its side."""
    if not table.running:
        return table
    seats, seen = table.seats, dict(table.seen)
    for player in table.players:
        if secrets := seats[player.seat].sees:
            seen[player.id] = seen.get(player.id, frozenset()) | secrets
    return take_sides(replace(table, seen=seen), [p for p in table.players if seats[p.seat].sees])


def take_sides(table: Table, players: Iterable[Player]) -> Table:
    seats = table.seats
    return replace(table, sides={**table.sides, **{p.id: seats[p.seat].team for p in players}})


def team_of(table: TableBase, team: str) -> list[Player]:
    seats = table.seats
    return [player for player in table.players if seats[player.seat].team == team]


def _review_offers(table: Table, mover: Player | None, now: float) -> Table:
    """Offer a lead seat just vacated to its team, and drop offers that nobody is left to take."""
    seats, offers = table.seats, dict(table.offers)
    if mover and table.running and seats[mover.seat].capacity == 1:
        offers[mover.seat] = now + OFFER_SECONDS

    def wanted(seat: Seat) -> bool:
        return not table.seated(seat.id) and bool(team_of(table, seat.team))

    return replace(table, offers={seat: at for seat, at in offers.items() if wanted(seats[seat])})


def decline_offer(table: Table, person: Person, seat_id: str) -> Table:
    check_open(table)
    player = require_player(table, person)
    if seat_id not in table.offers:
        raise Refusal("That seat has been filled.")
    if table.seats[player.seat].team != table.seats[seat_id].team:
        raise Refusal("That is for the other team to decide.")
    return _give_to_ai(take_sides(table, [player]), seat_id)


def expire_offers(table: Table, now: float) -> Table:
    for seat_id, until in table.offers.items():
        if until <= now:
            table = _give_to_ai(table, seat_id)
    return table


def _give_to_ai(table: Table, seat_id: str) -> Table:
    offers = {seat: until for seat, until in table.offers.items() if seat != seat_id}
    return replace(table, offers=offers, notice=f"The AI is now the {table.seats[seat_id].title}.")


def shuffled(table: Table, rng: Random) -> Table:
    """Even teams at random. Someone alone on a team leaves its lead seat to the AI."""
    people = rng.sample(table.players, len(table.players))
    teams = list(dict.fromkeys(seat.team for seat in table.seats.values() if seat.capacity != 0))
    rng.shuffle(teams)
    seat_of: dict[int, str] = {}
    for index, team in enumerate(teams):
        members = people[index :: len(teams)]
        lead, rest = _lead_and_rest(table, team)
        seat_of.update({member.id: rest for member in members})
        if len(members) > 1:
            seat_of[members[0].id] = lead
    return replace(table, players=tuple(replace(p, seat=seat_of[p.id]) for p in table.players))


def rotated(table: Table) -> Table:
    """Each lead seat that a person holds passes to the next member of their team."""
    seat_of = {player.id: player.seat for player in table.players}
    for team in {table.seats[player.seat].team for player in table.players}:
        members = team_of(table, team)
        lead, rest = _lead_and_rest(table, team)
        for index, member in enumerate(members):
            if member.seat == lead:
                seat_of[member.id] = rest
                seat_of[members[(index + 1) % len(members)].id] = lead
    return replace(table, players=tuple(replace(p, seat=seat_of[p.id]) for p in table.players))


def _lead_and_rest(table: Table, team: str) -> tuple[str, str]:
    """A team's seat for one person and its seat for the others; the same if it has one seat."""
    seats = [seat for seat in table.seats.values() if seat.team == team]
    seats.sort(key=lambda seat: seat.capacity != 1)
    return seats[0].id, seats[-1].id
