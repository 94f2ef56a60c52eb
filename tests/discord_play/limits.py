"""Discord's limits, which SimCord does not all enforce."""

from collections import Counter


def check_requests(requests):
    reactions = Counter()
    for request in requests:
        if request.method == "PUT" and "/reactions/" in request.path:
            reactions[request.path.split("/reactions/")[0]] += 1
        if isinstance(request.json, dict):
            check_message(request.json.get("data") or request.json)
    assert max(reactions.values(), default=0) <= 20


def check_message(message):
    assert len(message.get("content") or "") <= 2000
    assert len(message.get("choices") or []) <= 25
    assert not (message.get("allowed_mentions") or {}).get("parse")
    for attachment in message.get("attachments") or []:
        assert len(attachment.get("description") or "") <= 1024
    for embed in message.get("embeds") or []:
        check_embed(embed)
    rows = message.get("components") or []
    assert len(rows) <= 5
    controls = [control for row in rows for control in row.get("components", [])]
    assert all(len(row.get("components", [])) <= 5 for row in rows)
    assert len({control["custom_id"] for control in controls}) == len(controls)
    for control in controls:
        assert len(control["custom_id"]) <= 100
        assert len(control.get("label") or "") <= 80
        assert len(control.get("options", [])) <= 25


def check_embed(embed):
    title, description = embed.get("title", ""), embed.get("description", "")
    fields = embed.get("fields", [])
    assert len(title) <= 256
    assert len(description) <= 4096
    assert all(0 < len(field["value"]) <= 1024 for field in fields)
    rest = sum(len(field["name"]) + len(field["value"]) for field in fields)
    assert (
        len(title) + len(description) + rest + len(embed.get("footer", {}).get("text", "")) <= 6000
    )
