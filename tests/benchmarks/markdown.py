"""The figures, printed as docs/performance.md holds them."""


def table(title, headings, rows):
    lines = (f"| {' | '.join(cells)} |" for cells in (headings, *rows))
    print(f"### {title}\n", next(lines), "|---" * len(headings) + "|", *lines, sep="\n", end="\n\n", flush=True)


def judged(figure, met):
    return figure if met else f"**{figure}**"


def milliseconds(seconds):
    return f"{seconds * 1000:,.1f} ms"
