"""Answering an interaction in private, and the one error handler."""

import contextlib
import functools
import logging
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable, Iterator
from typing import Any, TypeVar, cast

import discord
from discord import app_commands

from cogs.core.controls import from_private_menu
from cogs.core.discord_errors import (
    ALREADY_ANSWERED,
    ARCHIVED,
    CONNECTION_ERRORS,
    EXPIRED,
    LOCKED,
    NO_DMS,
    NO_UPLOADS,
    UNKNOWN_CHANNEL,
    UNKNOWN_MESSAGE,
    code_of,
    ignoring,
)
from cogs.core.installs import is_personal
from cogs.core.refusals import controls_for
from engines.files.text import check_size
from engines.game import QuotesInput, Refusal
from host.database.faults import Fault
from host.tables.table import Person, Place
from render.text import clip, escape

log = logging.getLogger(__name__)

Command = TypeVar("Command", bound=Callable[..., Coroutine[Any, Any, None]])

CONTENT_LIMIT = 2000
UNEXPECTED = "Something went wrong on my side. The game is saved: please try again."
GARBLED = "Discord is having trouble. The game is saved: look at it before you try again."
TOO_FAST = "You are going faster than I can answer, so that did not count. Wait a moment."
UPLOADS_STOPPED = "Discord has stopped uploads in this server, so I cannot show that file here."
DMS_CLOSED = (
    "Discord does not let me post in this DM. Share a server with me, allow direct messages from "
    "it in its Privacy Settings, and unblock me; or play in a server."
)
# The message that an answer was to edit has been dismissed, or its channel deleted or archived.
NOWHERE_TO_ANSWER = {UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ARCHIVED, LOCKED}
EXPLAINED: dict[int | None, str] = {NO_UPLOADS: UPLOADS_STOPPED, NO_DMS: DMS_CLOSED}


def person_of(interaction: discord.Interaction) -> Person:
    allowed = interaction.permissions
    moderator = allowed.manage_messages or allowed.manage_guild or allowed.administrator
    user = interaction.user
    return Person(user.id, user.display_name, moderator and interaction.guild_id is not None)


def place_of(interaction: discord.Interaction) -> Place:
    if interaction.channel_id is None:
        raise Refusal("Games are played in a channel, a thread or a DM.")
    if is_personal(interaction):
        return Place.personal(interaction.channel_id, interaction.guild_id, interaction.user.id)
    return Place.shared(interaction.channel_id, interaction.guild_id)


async def acknowledge(interaction: discord.Interaction) -> None:
    """Meet Discord's three-second deadline. A tap shows nothing; a command shows a wait.

    If this fails, the player is shown an error and will try again, so the move must not count.
    """
    if not interaction.response.is_done():
        # A form that a command opened has no message to update, so it shows a wait too.
        await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)


async def whisper(interaction: discord.Interaction, text: str | None = None, **extras: Any) -> None:
    content = clip(text or "", CONTENT_LIMIT)
    is_done = interaction.response.is_done()
    send = interaction.followup.send if is_done else interaction.response.send_message
    with ignoring(NO_UPLOADS):
        await send(content, ephemeral=True, **extras)
        return
    extras = {name: value for name, value in extras.items() if name not in ("file", "files")}
    said = clip(content, CONTENT_LIMIT - len(UPLOADS_STOPPED) - 1)
    await send(f"{said}\n{UPLOADS_STOPPED}".strip(), ephemeral=True, **extras)


def in_messages(lines: Iterable[str]) -> list[str]:
    """As many as the lines need."""
    messages = [""]
    for line in lines:
        if len(messages[-1]) + len(line) >= CONTENT_LIMIT:
            messages.append("")
        messages[-1] += f"{line}\n"
    return [message.rstrip() for message in messages if message.strip()]


async def whisper_lines(interaction: discord.Interaction, lines: Iterable[str]) -> None:
    for message in in_messages(lines):
        await whisper(interaction, message)


async def confirm(interaction: discord.Interaction, text: str) -> None:
    """Close a command's wait or a private menu. A tap on a game is answered by the game."""
    if interaction.message is None:
        await whisper(interaction, text)
    elif from_private_menu(interaction):
        await interaction.edit_original_response(content=text, view=None)


async def download(file: discord.Attachment, limit: int) -> bytes:
    check_size(file.size, limit)
    try:
        return await file.read()
    except discord.HTTPException as error:
        raise Refusal("Discord did not hand over that file. Please attach it again.") from error


def is_discords_fault(error: BaseException) -> bool:
    if isinstance(error, discord.HTTPException):
        codes = (ALREADY_ANSWERED, *EXPIRED, *NOWHERE_TO_ANSWER, *EXPLAINED)
        return error.status >= 500 or error.status in (403, 429) or error.code in codes
    return isinstance(error, CONNECTION_ERRORS)


async def report(interaction: discord.Interaction, error: BaseException) -> None:
    """Tell the player what went wrong, in private."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, QuotesInput):
        text = escape(str(error))
    elif isinstance(error, Refusal | Fault):
        text = str(error)
    elif isinstance(error, app_commands.TransformerError):
        text = "That is not one of this option's choices."
    elif is_discords_fault(error):
        _log_unanswered(error)
        if code_of(error) in EXPIRED:
            return
        text = EXPLAINED.get(code_of(error), GARBLED)
    else:
        log.error("An interaction failed", exc_info=error)
        text = UNEXPECTED
    try:
        view = controls_for(error)
        await _whisper_or_follow_up(interaction, text, **({"view": view} if view else {}))
    except (discord.HTTPException, *CONNECTION_ERRORS) as failure:
        _log_unanswered(failure)


async def _whisper_or_follow_up(interaction: discord.Interaction, text: str, **extras: Any) -> None:
    try:
        await whisper(interaction, text, **extras)
    except discord.HTTPException as error:
        if error.code != ALREADY_ANSWERED:
            raise
        # An acknowledgement that seemed to fail had arrived, and shows as a wait without end.
        await interaction.followup.send(clip(text, CONTENT_LIMIT), ephemeral=True, **extras)


def _log_unanswered(error: BaseException) -> None:
    """A connection's error may quote the address, which holds the interaction's token."""
    cause = error if isinstance(error, discord.HTTPException) else type(error).__name__
    log.warning("Could not answer an interaction: %s", cause)


@contextlib.contextmanager
def quoting_input() -> Iterator[None]:
    """For engine code whose refusals repeat what a person typed, which must stay text."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(escape(str(refusal))) from refusal


@contextlib.asynccontextmanager
async def answering_refusals(interaction: discord.Interaction) -> AsyncIterator[None]:
    """For slash commands: a `Refusal` is an answer, so discord.py should not see it as a fault."""
    try:
        yield
    except Exception as error:
        if not (isinstance(error, Refusal | Fault) or is_discords_fault(error)):
            raise
        await report(interaction, error)


def may_refuse(command: Command) -> Command:
    @functools.wraps(command)
    async def answering(cog: Any, interaction: discord.Interaction, **options: Any) -> None:
        async with answering_refusals(interaction):
            await command(cog, interaction, **options)

    return cast(Command, answering)
