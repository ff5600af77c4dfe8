"""The timetables add up, and give each lab the time that it asks for, in the course's order."""

import re
import tomllib

import pytest

from tests.notebooks import LABS

PAGE = (LABS.parent / "docs/teaching.md").read_text("utf-8")
COURSE = tomllib.loads((LABS / "src/course.toml").read_text("utf-8"))
NAMES = {int(name[:2]): name for name in COURSE["labs"] if name != "lecture"}


def rows(title):
    section = PAGE.split(f"## {title}\n")[1].split("\n## ")[0]
    return re.findall(r"^\| \d.*", section, re.M)


def minutes(row):
    return sum(map(int, re.findall(r"\((\d+)\)", row)))


@pytest.mark.parametrize(("title", "count"), [("One afternoon", 5), ("One week", 11)])
def test_no_lab_is_skipped_or_hurried(title, count):
    planned = re.findall(r"Lab (\d+) \((\d+)\)", "".join(rows(title)))
    assert [int(lab) for lab, _ in planned] == list(NAMES)[:count]
    for lab, time in planned[1:]:
        source = (LABS / "src" / f"{NAMES[int(lab)]}.py").read_text("utf-8")
        assert f"The core takes about {time} minutes" in source


def test_the_week_has_fifteen_hours():
    assert [minutes(row) for row in rows("One week")] == [180] * 5


def test_each_part_of_the_afternoon_starts_when_the_last_one_ends():
    clock = 0
    for row in rows("One afternoon"):
        assert row.startswith(f"| {clock // 60}:{clock % 60:02} |")
        clock += minutes(row)
    assert clock == 270
