"""Progress bars in text."""

BAR = 10


def bar(done: int, total: int) -> str:
    share = min(done / total, 1)
    filled = int(BAR * share)
    return f"{'▰' * filled}{'▱' * (BAR - filled)} {share:.0%}"


def downloading(done: int, total: int) -> str:
    if done >= total:
        return "⏳ The AI's language model is downloaded, and is being loaded."
    return f"⏳ Downloading the AI's language model: {bar(done, total)} of {total / 1e6:,.0f} MB"
