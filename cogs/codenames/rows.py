"""A table's rows of controls, in each layout."""

from discord import ButtonStyle, SelectOption

from cogs.codenames import guessing, lobby
from cogs.codenames.faces import Faces, SpyTableView
from cogs.codenames.wording import choice_name
from cogs.core import table_pages
from cogs.core.controls import Control, Tap, button, buttons, menu, option
from cogs.core.table_pages import ROW
from engines.codenames.player import COMPUTER_PACE
from engines.codenames.teams import SOLO_TEAM, guessers_of, spymaster_of
from engines.codenames.view import View
from render.codenames import board, status, text
from render.text import isolated

Rows = list[list[Control]]

PICTURE = "picture"  # on Give clue, when clues are pictures
LABELS = {
    "write_clue": "Give clue",
    "key": "My key",
    "hint": "Hint",
    "peek": "Peek",
    "swap": "Be the spymaster",
    "clues": "Clues",
    "text": "Board as text",
    "marks": "Other marks",
    "rematch": "Rematch",
}
STYLES = {"write_clue": ButtonStyle.primary, "rematch": ButtonStyle.success}


def named(table: SpyTableView, *actions: str) -> list[Control]:
    def control(action: str) -> Control:
        if action == guessing.PASS:
            return button(Tap.on(table, "card", guessing.PASS), "Pass")
        style = STYLES.get(action, ButtonStyle.secondary)
        pictured = action == "write_clue" and table.options.picture_clues
        return button(Tap.on(table, action, PICTURE if pictured else ""), LABELS[action], style)

    return list(map(control, actions))


def play_actions(table: SpyTableView) -> list[str]:
    """Those that somebody at this table has a use for."""
    clues = ["clues"] if table.options.picture_clues else []
    hints = lobby.hints_allowed(table) and has_key(table)
    giving = ["write_clue", "key", *(["hint"] if hints else [])]
    if status.in_sudden_death(table.view):
        return ["key", guessing.PASS, *clues]
    if not table.options.solo:
        return [*giving, guessing.PASS, *clues]
    if table.seated(spymaster_of(SOLO_TEAM)):
        return [*giving, *([guessing.PASS] if table.seated(guessers_of(SOLO_TEAM)) else []), *clues]
    return [guessing.PASS, "peek", *([] if has_onlookers(table) else ["swap"]), *clues]


def has_onlookers(table: SpyTableView) -> bool:
    return table.place.guild_id is not None and not table.place.is_personal


def has_key(table: SpyTableView) -> bool:
    return any(table.seats[player.seat].sees for player in table.players)


def card_grid(table: SpyTableView, faces: Faces) -> Rows:
    view, marks = faces.shown, guessing.marks(table, faces.shown)

    def card_button(card: int) -> Control:
        tap, label = Tap.on(table, "card", card), faces.button_label(card)
        if colour := view.colours[card]:
            # Grey for every colour: on a dimmed red or blue button, the symbol cannot be made out.
            return button(tap, label, emoji=text.EMOJI[colour], disabled=True)
        style = ButtonStyle.success if str(card) in marks else ButtonStyle.secondary
        return button(tap, label, style, disabled=view.over)

    return in_rows([card_button(card) for card in range(len(view.cards))])


def in_rows(controls: list[Control]) -> Rows:
    return [controls[start : start + ROW] for start in range(0, len(controls), ROW)]


def under_the_cards(table: SpyTableView, faces: Faces) -> Rows:
    if faces.view.over:
        return at_the_end(table)
    reveals = reveal_buttons(table, faces.shown)
    return [
        reveals[:ROW],
        faces.extra_controls(table) or reveals[ROW : 2 * ROW],
        table_pages.decisions(table),
        named(table, *play_actions(table), "text"),
        table_pages.join_and_leave_row(table),
    ]


def with_a_menu(table: SpyTableView, faces: Faces) -> Rows:
    """At most three: the cards, whatever is to be decided, and what this part of a turn needs."""
    if faces.view.over:
        return at_the_end(table)
    row = named(table, *turn_actions(table))
    if has_onlookers(table) or not table.players:
        row += buttons(table, "join")
    row += [*named(table, "text"), *buttons(table, "more")]
    return [[card_menu(table, faces)], to_decide(table, faces), row]


def turn_actions(table: SpyTableView) -> list[str]:
    """What this part of a turn needs."""
    clue_is_due = table.awaited and not (table.view.open_turn or status.in_sudden_death(table.view))
    wanted = ("write_clue" if clue_is_due else guessing.PASS, "key" if has_key(table) else "peek")
    return [action for action in wanted if action in play_actions(table)]


def to_decide(table: SpyTableView, faces: Faces) -> list[Control]:
    """A row of the marked cards and the table's questions."""
    asked = table_pages.questions(table)
    return [*first_reveals(table, faces, max(ROW - len(asked), 1)), *asked][:ROW]


def first_reveals(table: SpyTableView, faces: Faces, room: int) -> list[Control]:
    reveals = reveal_buttons(table, faces.shown)
    return [*reveals[: room - 1], *named(table, "marks")] if len(reveals) > room else reveals


def left_out_of_the_menu(table: SpyTableView, faces: Faces, person_id: int) -> Rows:
    """For More."""
    player, rare = table.player(person_id), []
    if player:
        rare = ["hint"] if table.seats[player.seat].sees else ["swap"]
    row = named(table, *(action for action in play_actions(table) if action in rare))
    row += buttons(table, "board", *(["leave"] if player and not table.place.is_personal else []))
    return [faces.extra_controls(table), row]


def card_menu(table: SpyTableView, faces: Faces) -> Control:
    """Open, it hides much of a phone's screen, so its own title has the clue."""
    view, marks = faces.shown, guessing.marks(table, faces.shown)

    def entry(card: int) -> SelectOption:
        _, note = board.colour_and_note(view, card)
        names = ", ".join(isolated(player.name) for player in marks.get(str(card), ()))
        said = view.source.descriptions.get(faces.view.cards[card])
        remarks = " · ".join(filter(None, [note, names and f"Marked by {names}", said]))
        return option(faces.option_label(card), card, remarks or None)

    title = status.cue(view, text.plain_clue)
    return menu(Tap.on(table, "choose"), title, list(map(entry, faces.menu_order())))


def reveal_buttons(table: SpyTableView, view: View, action: str = "reveal") -> list[Control]:
    marks, row = guessing.marks(table, view), []
    for choice in sorted(marks, key=lambda choice: -len(marks[choice])):
        verb = "Confirm" if choice == guessing.PASS else "Reveal"
        label = f"{verb} {isolated(choice_name(view, choice))}"
        cast, needed = max(guessing.votes(table, choice, marker.seat) for marker in marks[choice])
        if table.options.majority and cast:
            label += f" ({cast}/{needed})"
        row.append(button(Tap.on(table, action, choice), label, ButtonStyle.success))
    return row


def at_the_end(table: SpyTableView) -> Rows:
    row = named(table, "rematch", *(["clues"] if table.options.picture_clues else []), "text")
    if not table.options.solo:
        return [row]
    levels = [option(level.title(), level, pace(level)) for level in COMPUTER_PACE]
    others = menu(Tap.on(table, "rematch", "level"), "Rematch at another difficulty", levels)
    return [row, [others]]


def pace(level: str) -> str:
    mean = sum(cards * chance for cards, chance in enumerate(COMPUTER_PACE[level]))
    return f"The computer finds about {mean:.1f} cards a turn"
