"""The report as one web page, which has no scripts and asks the network for nothing."""

import re
from html import escape
from pathlib import Path

from ..._core.wording import counted
from ..formulas import mathml
from .tally import Lab, SharedMistake, Tally

SIGNATURE = "<!doctype html>\n<!-- Written by rosalab report (version 1), which may replace it. -->"
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_MOST_TO_TAKE_UP = 5
_LOOKS = {"correct": "right", "wrong": "wrong", "not attempted": "open", "not begun": "absent"}
_MARKS = {"correct": "✓", "wrong": "✗", "not attempted": "○", "not begun": "·"}
_MARKUP = re.compile(r"`([^`]+)`|\*\*([^*]+)\*\*|\$\$?([^$]{1,200})\$\$?")


def report_page(counts: Tally) -> str:
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    sections = {"Take up next": _take_up(counts), "How far the class got": _progress(counts)}
    links = [f'<a href="#part{i}">{title}</a>' for i, title in enumerate(sections)]
    body = [
        f'<h2 id="part{i}">{title}</h2>{part}' for i, (title, part) in enumerate(sections.items())
    ]
    body += [_lab(lab, i) for i, lab in enumerate(counts.labs)]
    body += [f'<h2 id="students">Students</h2>{_students(counts)}', _files(counts)]
    links.append('<a href="#students">Students</a>')
    if counts.unread:
        links.append(
            f'<a class="alert" href="#files">{counted(len(counts.unread), "file")} not read</a>'
        )
    begun = sum(len(lab.work) for lab in counts.labs)
    return f"""{SIGNATURE}
<html lang="en-GB"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Class report</title>
<style>{style}</style>
<h1>Class report</h1>
<p class="quiet">{counted(len(counts.students), "student")}, with work in
{counted(begun, "notebook")}.
Students can edit saved verdicts, so teach from these and do not mark by them.
<nav>{"".join(links)}<label><input type="checkbox" id="anonymous"> Hide names</label></nav>
{"".join(body)}
</html>
"""


def _take_up(counts: Tally) -> str:
    labs = {lab.name: (i, lab) for i, lab in enumerate(counts.labs)}
    cards = []
    for mistake in counts.named_mistakes()[:_MOST_TO_TAKE_UP]:
        where = ""
        for (lab_name, name), count in mistake.places.items():
            i, lab = labs[lab_name]
            tried = lab.count(name, "correct") + lab.count(name, "wrong")
            where += (
                f'<p class="quiet">{count} of the {tried} who tried <code>{escape(name)}</code>, '
                f'in <a href="#lab{i}">{escape(lab.title)}</a>'
            )
        cards.append(_mistake(mistake, where))
    return "".join(cards) or "<p>No saved verdict names a mistake."


def _mistake(mistake: SharedMistake, where: str = "") -> str:
    count = len(mistake.students)
    text = f"<h4>no known mistake</h4><p>Most often: {_prose(mistake.advice)}"
    if mistake.name:
        text = f"<h4>{_prose(mistake.name)}</h4>{where}<p>{_prose(mistake.advice)}"
    if mistake.explorer:
        text += f'<p>Show <code class="explorer">explore.{escape(mistake.explorer)}()</code>'
    example = mistake.example and f"<pre>{escape(mistake.example)}</pre>"
    return (
        f'<div class="mistake{"" if mistake.name else " unnamed"}"><div class="count">'
        f"<b>{count}</b>student{'s' * (count > 1)}</div><div>{text}<details><summary>"
        f"{'An example, and who' if example else 'Who'}</summary>{example}"
        f"{_names(mistake.students)}</details></div></div>"
    )


def _progress(counts: Tally) -> str:
    everyone = len(counts.students)
    key = {"right": "correct", "wrong": "not right yet", "open": "not attempted"}
    key |= {"written": "written", "absent": "lab not begun"}
    legend = "".join(f'<span><i class="{look}"></i>{words}</span>' for look, words in key.items())
    cards = []
    for i, lab in enumerate(counts.labs):
        begun, rows = len(lab.work), []
        for name in lab.exercises:
            parts = {_LOOKS[status]: lab.count(name, status) for status in list(_LOOKS)[:3]}
            rows.append(_bar(f"<code>{escape(name)}</code>", parts, everyone))
        written = {}
        if lab.questions:
            written["a written answer"] = sum(lab.answered(student) > 0 for student in lab.work)
        if any(work.has_experimented is not None for work in lab.work.values()):
            written["an experiment"] = sum(bool(w.has_experimented) for w in lab.work.values())
        rows += [_bar(k, {"written": n, "open": begun - n}, everyone) for k, n in written.items()]
        cards.append(
            f'<div class="card"><h3><a href="#lab{i}">{escape(lab.title)}</a> '
            f'<small class="quiet">{begun} of {everyone} began</small></h3>{"".join(rows)}</div>'
        )
    if not cards:
        return "<p>Nobody has saved any work yet."
    return f'<p class="legend">{legend}<div class="cards wide">{"".join(cards)}</div>'


def _bar(label: str, parts: dict[str, int], everyone: int) -> str:
    parts = parts | {"absent": everyone - sum(parts.values())}
    pieces = (f'<i class="{look}" style="flex: {n}">{n}</i>' for look, n in parts.items() if n)
    return f'<div class="row"><span>{label}</span><span class="bar">{"".join(pieces)}</span></div>'


def _lab(lab: Lab, number: int) -> str:
    parts = [f'<h2 id="lab{number}">{escape(lab.title)}</h2>']
    for name in lab.exercises:
        right, wrong = lab.count(name, "correct"), lab.count(name, "wrong")
        head = f"<code>{escape(name)}</code> "
        head += f'<span class="quiet">{right} correct, {wrong} not yet.</span>'
        mistakes = lab.mistakes(name)
        if mistakes and mistakes[0].name:
            head += f" Most often: {_prose(mistakes[0].name)} ({len(mistakes[0].students)})"
        parts.append(_folded(head, "".join(map(_mistake, mistakes))))
    for question in lab.questions:
        answers = lab.answers(question)
        cards = "".join(
            f'<div class="card"><p class="answer">{escape(answer)}</p>{_names(students)}</div>'
            for answer, students in answers.items()
        )
        count = counted(sum(map(len, answers.values())), "answer")
        head = f'{_prose(question)} <span class="quiet">{count}</span>'
        parts.append(_folded(head, cards and f'<div class="cards">{cards}</div>'))
    return "".join(parts) if len(parts) > 1 else ""


def _folded(head: str, body: str) -> str:
    if not body:
        return f'<div class="task">{head}</div>'
    return f'<details class="task"><summary>{head}</summary>{body}</details>'


def _students(counts: Tally) -> str:
    correct = {student: counts.statuses(student)["correct"] for student in counts.students}
    rows = []
    for student in sorted(correct, key=correct.__getitem__):
        labs = ""
        for lab in (lab for lab in counts.labs if lab.exercises):
            statuses = {name: lab.status(student, name) for name in lab.exercises}
            marks = (
                f'<i class="{_LOOKS[status]}" title="{escape(name)}: {status}">{_MARKS[status]}</i>'
                for name, status in statuses.items()
            )
            labs += f'<span title="{escape(lab.title)}">{"".join(marks)}</span>'
        answers = counted(counts.answered(student), "answer")
        rows.append(
            f'<div class="student"><span><b class="names">{escape(student)}</b> <small '
            f'class="quiet">{correct[student]} correct, {answers}</small></span>'
            f'<span class="marks">{labs}</span></div>'
        )
    return (
        '<p class="quiet">Those with the fewest correct come first. There is a mark for each '
        f"exercise, in the order above.</p>{''.join(rows)}"
    )


def _files(counts: Tally) -> str:
    files = {file: f"Not read. {why}" for file, why in counts.unread.items()} | counts.remarks
    items = "".join(f"<li><code>{escape(file)}</code> {escape(why)}" for file, why in files.items())
    return items and f'<h2 id="files">Files to look at</h2><ul class="names">{items}</ul>'


def _names(students: list[str]) -> str:
    return f'<p class="names quiet">{escape(", ".join(students))}</p>'


def _prose(text: str) -> str:
    """A lab's own words, escaped, with their code, bold type and formulas set."""
    pieces = _MARKUP.split(text)  # plain text, then the three groups of a match, and so on
    looks = (escape, lambda code: f"<code>{escape(code)}</code>", _bold, _formula)
    return "".join(looks[i % 4](piece) for i, piece in enumerate(pieces) if piece)


def _bold(text: str) -> str:
    return f"<b>{_prose(text)}</b>"


def _formula(latex: str) -> str:
    try:
        formula = mathml(latex, "inline")
    except Exception:  # latex2mathml's errors have no common class
        return escape(latex)
    return escape(latex) if re.search(r" (href|style|class)=", formula) else formula
