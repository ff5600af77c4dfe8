"""A course: a folder of labs' sources, and the settings in its course.toml."""

import difflib
import re
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any, NoReturn

from .hosts import Repository

FILE = "course.toml"
VERSION = 1
LECTURE = "lecture"  # the instructor's notebook: no lab leads on to it
DEFAULTS: dict[str, Any] = {
    "version": VERSION,
    "title": "rosalab",
    "repository": "",
    "branch": "main",
    "hub": "",
    "labs": [],
    "solutions": [],
    "files": [],
}
RESERVED = {FILE, "README.md", "pyproject.toml", "binder", "solutions", "src"}


@dataclass(frozen=True)
class Course:
    folder: Path
    title: str
    repository: Repository | None
    hub: str
    labs: dict[str, Path]  # each lab's source, in teaching order
    solutions: list[str]
    files: list[str]  # files and folders, handed out beside the notebooks

    def with_every_solution(self) -> "Course":
        return replace(self, solutions=[lab for lab in self.labs if lab != LECTURE])

    def handed_out(self) -> dict[str, Path]:
        """Each file that `files` stands for, by its name among the notebooks."""
        paths = [path for name in self.files for path in files_in(self.folder / name)]
        return {path.relative_to(self.folder).as_posix(): path for path in paths}


def files_in(path: Path) -> list[Path]:
    """The file itself, or all that a folder holds, less what is hidden or cached."""
    if not path.is_dir():
        return [path]
    inside = (p for p in sorted(path.iterdir()) if not p.name.startswith((".", "__pycache__")))
    return [file for child in inside for file in files_in(child)]


def sources_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix in (".py", ".ipynb"))


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"{path}, line {line}: this is not UTF-8. Save it as UTF-8.") from None


def read_course(folder: Path) -> Course:
    """The course in a folder. A bad setting raises a ValueError that names its line."""
    if not (folder / FILE).is_file():
        raise ValueError(f"There is no {folder / FILE}. Start with: rosalab course new COURSE")
    settings = Settings(folder / FILE)
    labs = settings.labs()
    for name in settings["solutions"]:
        if name not in labs:
            settings.refuse("solutions", f"{name!r} is not among the labs.{near(name, labs)}", name)
    return Course(
        folder,
        settings["title"],
        settings.repository(),
        settings.hub(),
        labs,
        settings["solutions"],
        settings.files(),
    )


def near(name: str, known: Any) -> str:
    close = difflib.get_close_matches(name, known, 1)
    return f" Did you mean {close[0]!r}?" if close else ""


class Settings:
    """The values in a course.toml, with its text at hand to say where a bad one is."""

    def __init__(self, path: Path) -> None:
        self.path, self.folder, self.text = path, path.parent, read_text(path)
        try:
            self.values = tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            fault, _, place = str(error).partition(" (at ")
            line = re.match(r"line (\d+)", place)
            number = line[1] if line else len(self.text.splitlines())
            raise ValueError(
                f"{path}, line {number}: {fault}. Put text in straight quotes, and a list in "
                "square brackets with a comma after each item, here and on the line above."
            ) from None
        if type(self["version"]) is int and self["version"] != VERSION:
            self.refuse("version", f"this rosalab reads version {VERSION}. Install a newer one.")
        for key, value in self.values.items():
            if key not in DEFAULTS:
                self.refuse(key, f"there is no such setting.{near(key, DEFAULTS)}")
            if isinstance(DEFAULTS[key], list):
                if not isinstance(value, list) or not all(isinstance(v, str) for v in value):
                    self.refuse(key, 'this must be a list of names in quotes, as in ["a", "b"].')
                for name in value:
                    if value.count(name) > 1:
                        self.refuse(key, f"{name!r} is listed twice.", name)
            elif type(value) is not type(DEFAULTS[key]):
                self.refuse(key, f"this must look like {DEFAULTS[key]!r}.")

    def __getitem__(self, key: str) -> Any:
        return self.values.get(key, DEFAULTS[key])

    def refuse(self, key: str, fault: str, item: str = "") -> NoReturn:
        start = re.search(rf"^[ \t\[\"']*{re.escape(key)}(?![\w-])", self.text, re.M)
        quoted = re.compile(rf"^[^#\n]*[\"']{re.escape(item)}[\"']", re.M)
        place = (start and item and quoted.search(self.text, start.start())) or start
        line = self.text.count("\n", 0, place.end()) + 1 if place else 1
        raise ValueError(f"{self.path}, line {line}, {key}: {fault}")

    def labs(self) -> dict[str, Path]:
        if not self["labs"]:
            self.refuse("labs", 'name at least one lab, as in labs = ["00_start"].')
        sources, labs = sources_in(self.folder), {}
        for name in self["labs"]:
            found = [path for path in sources if path.stem == name]
            if not found:
                hint = near(name, [path.stem for path in sources])
                self.refuse("labs", f"there is no {name}.py or {name}.ipynb.{hint}", name)
            if len(found) > 1:
                self.refuse("labs", f"both {name}.py and {name}.ipynb are here. Keep one.", name)
            if not re.fullmatch(r"\w[\w-]*", name) or name.lower() == "index":
                fault = f"rename {name!r}, with letters, digits, _ and - only, and not as index."
                self.refuse("labs", fault, name)
            labs[name] = found[0]
        return labs

    def repository(self) -> Repository | None:
        if not re.fullmatch(r"\w[\w./-]*", self["branch"]):
            self.refuse("branch", 'this must be the name of a branch, such as "main".')
        if not self["repository"]:
            return None
        if re.match(r"https?://[^/]*@", self["repository"]):
            self.refuse("repository", "students see this, so take out the name and password.")
        return Repository.at(self["repository"], self["branch"]) or self.refuse(
            "repository", "give the address to clone, as in https://github.com/you/course."
        )

    def hub(self) -> str:
        if not re.fullmatch(r"(https?://[\w.:-]+[\w./~-]*)?", self["hub"]):
            self.refuse("hub", "give the hub's address, as in https://hub.example.edu.")
        return re.sub(r"(?<!/)/hub(/(home|login)?)?$|/$", "", self["hub"])

    def files(self) -> list[str]:
        sources = {self.folder / FILE, *(p for p in sources_in(self.folder) if is_lab(p))}
        names = []
        for name in self["files"]:
            path = PurePosixPath(name.replace("\\", "/"))
            if path.is_absolute() or not path.parts or any(p[0] == "." for p in path.parts):
                self.refuse("files", f"{name!r} must be inside the course, and not hidden.", name)
            if not (self.folder / path).exists():
                self.refuse("files", f"there is no {self.folder / path}.", name)
            if path.parts[0] in RESERVED:
                self.refuse("files", f"the build uses the name {path.parts[0]}. Rename it.", name)
            for file in files_in(self.folder / path):
                is_key = file.name == "key.csv" and (file.parent / "students").is_dir()
                if is_key or file in sources or file in self.labs().values():
                    self.refuse("files", f"{file} holds answers, so it is not handed out.", name)
            names.append(str(path))
        return names


def is_lab(path: Path) -> bool:
    """Whether a source is in cells, as a module that the labs import is not."""
    return path.suffix == ".ipynb" or bool(re.search(rb"^# ?%%", path.read_bytes(), re.M))
