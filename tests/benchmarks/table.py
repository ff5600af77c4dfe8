"""Print results as Markdown tables."""


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*titles):
    row(*titles)
    row(":--", *["--:"] * (len(titles) - 1))


def comparison(work, ours, peer, goal):
    """Times are in milliseconds, and the goal is the least ratio of the peer's to ours."""
    verdict = f"{goal:.2g}" + ("" if peer / ours >= goal else " (missed)")
    row(work, f"{ours:,.1f}", f"{peer:,.0f}", f"{peer / ours:.1f}", verdict)
