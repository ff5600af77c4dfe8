"""Print results as Markdown tables."""


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*titles):
    row(*titles)
    row(":--", *["--:"] * (len(titles) - 1))
