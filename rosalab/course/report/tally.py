"""Count over the class: who has done what, and which mistakes they share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from .folder import HandedIn
from .notebook import Work

_LEAST_SHARE = 0.1  # a task in fewer of a lab's notebooks shows only if someone has done it


@dataclass(frozen=True)
class SharedMistake:
    name: str | None  # None if the checker did not recognise it
    advice: str
    explorer: str | None
    students: list[str]
    example: str  # the shortest code that makes it
    places: dict[tuple[str, str], int]  # how many made it, by lab and exercise


@dataclass(frozen=True)
class Lab:
    name: str
    title: str
    work: dict[str, Work]  # by student, of those who have begun
    exercises: list[str]
    questions: list[str]

    def count(self, exercise: str, status: str) -> int:
        return sum(work.status(exercise) == status for work in self.work.values())

    def mistakes(self, exercise: str) -> list[SharedMistake]:
        """The commonest first, and those with no name last."""
        return _shared([(self, exercise)])

    def answers(self, question: str) -> dict[str, list[str]]:
        """Who gave each answer. Those that are the same word for word stand once."""
        given = defaultdict(list)
        for student, work in self.work.items():
            if answer := work.answers.get(question):
                given[answer].append(student)
        return given

    def answered(self, student: str) -> int:
        answers = self.work[student].answers if student in self.work else {}
        return sum(bool(answers.get(question)) for question in self.questions)

    def status(self, student: str, exercise: str) -> str:
        return self.work[student].status(exercise) if student in self.work else "not begun"


@dataclass(frozen=True)
class Tally:
    students: list[str]
    labs: list[Lab]  # those that someone has begun
    unread: dict[str, str]
    remarks: dict[str, str]

    def named_mistakes(self) -> list[SharedMistake]:
        """The commonest first. One that shows in several exercises is one misconception."""
        every = _shared([(lab, name) for lab in self.labs for name in lab.exercises])
        return [mistake for mistake in every if mistake.name]

    def answered(self, student: str) -> int:
        return sum(lab.answered(student) for lab in self.labs)

    def statuses(self, student: str) -> Counter[str]:
        return Counter(lab.status(student, name) for lab in self.labs for name in lab.exercises)


def tally(handed: HandedIn) -> Tally:
    students = sorted(handed.work, key=str.casefold)
    labs = []
    for name in _in_teaching_order(handed):
        copies = {s: handed.work[s][name] for s in students if name in handed.work[s]}
        if begun := {student: work for student, work in copies.items() if any(work.amount)}:
            title = _commonest(work.title for work in begun.values()) or name
            exercises = _tasks(
                [{e: w.status(e) != "not attempted" for e in w.verdicts} for w in begun.values()]
            )
            questions = _tasks([work.answers for work in begun.values()])
            labs.append(Lab(name, title, begun, exercises, questions))
    return Tally(students, labs, handed.unread, dict(sorted(handed.remarks.items())))


def _in_teaching_order(handed: HandedIn) -> list[str]:
    """Each lab is followed by the one that it leads to. Where that is not known, names decide."""
    copies = defaultdict(list)
    for work in handed.work.values():
        for name in work:
            copies[name].append(work[name].leads_to)
    following, order = {name: _commonest(copies[name]) for name in sorted(copies)}, []
    for name in sorted(following, key=lambda name: name in following.values()):
        while name in following and name not in order:
            order.append(name)
            name = following[name]
    return order


def _shared(exercises: list[tuple[Lab, str]]) -> list[SharedMistake]:
    groups = defaultdict(list)
    for lab, exercise in exercises:
        for student, work in lab.work.items():
            if work.status(exercise) == "wrong":
                verdict, code = work.verdicts[exercise], work.code.get(exercise, "")
                groups[verdict.mistake or None].append(
                    (student, verdict, code, (lab.name, exercise))
                )
    found = []
    for name, group in groups.items():
        students, verdicts, codes, where = zip(*group, strict=True)
        advice = _commonest(verdict.message for verdict in verdicts)
        explorer = _commonest(verdict.explorer or "" for verdict in verdicts) or None
        example = min(filter(None, codes), key=len, default="")
        places = dict(Counter(where).most_common())
        who = sorted(set(students), key=str.casefold)
        found.append(SharedMistake(name, advice, explorer, who, example, places))
    return sorted(found, key=lambda mistake: (mistake.name is None, -len(mistake.students)))


def _commonest(texts: Iterable[str]) -> str:
    return Counter(texts).most_common(1)[0][0]


def _tasks(notebooks: list[Mapping[str, object]]) -> list[str]:
    """A lab's tasks in their order, from what was done for each in each notebook."""
    places, done = defaultdict(list), set()
    for notebook in notebooks:
        for place, (task, work) in enumerate(notebook.items()):
            places[task].append(place)
            done |= {task} if work else set()
    least = _LEAST_SHARE * len(notebooks)
    shown = (task for task, found in places.items() if task in done or len(found) >= least)
    return sorted(shown, key=lambda task: sum(places[task]) / len(places[task]))
