"""Links between labs, made to follow a course's own choice and order of them."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import quote, unquote

from .settings import LECTURE

CODE_OR_FORMULA = r"(?P<fence>`+|\$+).*?(?P=fence)"
TARGET = r"\((?P<path>[\w.][\w./%-]*)(?P<rest>[# ][^)]*)?\)"
LINK = re.compile(rf"{CODE_OR_FORMULA}|(?P<image>!?)\[(?P<text>[^\[\]]*)\]{TARGET}", re.S)
TO_LAB = r"\[[^\]]*\]\(([\w-]+)\.ipynb\)"
NEXT = re.compile(rf"Next:\s+{TO_LAB}(.*?(?:\.(?!\S)|(?=\n\n)|\Z))", re.S)
TABLE = re.compile(rf"^(\| Lab \|.*\n\|[-:| ]+)((?:\n\| {TO_LAB} \|.*)+)", re.M)


class Links:
    """`titles` has the labs in order, and `present` every file that the students get."""

    def __init__(self, titles: dict[str, str], present: set[str]) -> None:
        self.titles, self.present = titles, present
        self.order = [name for name in titles if name != LECTURE]

    def to(self, lab: str) -> str:
        title = re.sub(r"[\[\]|]", lambda mark: f"&#{ord(mark[0])};", self.titles[lab])
        return f"[{title}]({lab}.ipynb)"

    def after(self, lab: str) -> str | None:
        return dict(zip(self.order, self.order[1:], strict=False)).get(lab)

    def in_order(self, text: str, lab: str) -> str:
        """The text with its "Next:" sentence and its table of labs set by the course."""
        following = self.after(lab)

        def next_lab(match: re.Match[str]) -> str:
            if not following:
                return ""
            return f"Next: {self.to(following)}{match[2] if match[1] == following else '.'}"

        def table(match: re.Match[str]) -> str:
            rows = dict(re.findall(rf"^\| {TO_LAB} (\|.*)", match[2], re.M))
            blank = "|" + " |" * (match[1].partition("\n")[0].count("|") - 2)
            listed = [n for n in self.titles if n in rows or n in self.order and n != lab]
            return match[1] + "".join(f"\n| {self.to(n)} {rows.get(n, blank)}" for n in listed)

        return TABLE.sub(table, NEXT.sub(next_lab, text))

    def broken(self, text: str) -> Iterator[re.Match[str]]:
        return (link for link in LINK.finditer(text) if link["path"] and not self.target(link))

    def target(self, link: re.Match[str]) -> str | None:
        path = posixpath.normpath(unquote(link["path"]))
        is_there = path in self.present or any(p.startswith(f"{path}/") for p in self.present)
        return path if is_there else None

    def seen_from(self, folder: str, text: str) -> str:
        """Links are written as seen from the labs. One that leads nowhere becomes plain text."""

        def relinked(link: re.Match[str]) -> str:
            if not link["path"]:
                return link[0]
            if not (path := self.target(link)):
                return link["text"]
            if f"{folder}/{path}" in self.present:  # one solution leads to the next
                path = f"{folder}/{path}"
            path = quote(posixpath.relpath(path, folder))
            return f"{link['image']}[{link['text']}]({path}{link['rest'] or ''})"

        return LINK.sub(relinked, text)
