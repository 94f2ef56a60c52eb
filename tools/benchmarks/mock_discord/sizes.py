"""Discord's limits on a message or a form, of which SimCord and the OpenAPI file lack some."""

from tools.benchmarks.mock_discord.messages import Payload


def limits_broken(body: Payload) -> list[str]:
    """By a request's JSON. That it pings only those whom it lists is Parlour's own rule."""
    message = body.get("data") or body
    embeds, rows = message.get("embeds") or [], message.get("components") or []
    fields = [field for embed in embeds for field in embed.get("fields", ())]
    controls = [control for row in rows for control in row.get("components", ())]
    ids = [control["custom_id"] for control in controls if "custom_id" in control]
    values = [[option["value"] for option in control.get("options", ())] for control in controls]
    sizes = {
        "content": (2000, _lengths([message], "content")),
        "choices": (25, _lengths([message], "choices")),
        "alt text": (1024, _lengths(message.get("attachments") or [], "description")),
        "an embed's title": (256, _lengths(embeds, "title")),
        "an embed's description": (4096, _lengths(embeds, "description")),
        "an embed's field": (1024, _lengths(fields, "value")),
        "all embeds": (6000, [sum(map(_length_of_embed, embeds))]),
        "rows": (5, [len(rows)]),
        "a row": (5, _lengths(rows, "components")),
        "a control's id": (100, _lengths(controls, "custom_id")),
        "a label": (80, _lengths(controls, "label")),
        "a menu": (25, _lengths(controls, "options")),
    }
    rules = {
        "an empty field": not all(field["value"] for field in fields),
        "two controls with one id": len(set(ids)) < len(ids),
        "two options with one value": any(len(set(each)) < len(each) for each in values),
        "mentions that ping": (message.get("allowed_mentions") or {}).get("parse"),
    }
    return [
        *(f"{name} over {most}" for name, (most, each) in sizes.items() if max([0, *each]) > most),
        *(name for name, is_broken in rules.items() if is_broken),
    ]


def _lengths(items: list[Payload], key: str) -> list[int]:
    return [len(item.get(key) or "") for item in items]


def _length_of_embed(embed: Payload) -> int:
    parts = [embed, embed.get("footer", {}), embed.get("author", {}), *embed.get("fields", ())]
    return sum(
        sum(_lengths(parts, key)) for key in ("title", "description", "text", "name", "value")
    )
