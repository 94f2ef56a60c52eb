"""Discord's limits, which SimCord does not all enforce."""

from collections import Counter

from tools.benchmarks.mock_discord.sizes import limits_broken


def check_requests(requests):
    reactions = Counter()
    for request in requests:
        if request.method == "PUT" and "/reactions/" in request.path:
            reactions[request.path.split("/reactions/")[0]] += 1
        if isinstance(request.json, dict):
            assert not limits_broken(request.json), request
    assert max(reactions.values(), default=0) <= 20
