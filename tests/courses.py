"""A course of three small labs, and the commands that an instructor runs on it."""

import json

import nbformat

from rosalab.cli import main

FIRST = """\
# %% [markdown]
# # First
#
# | Lab | The question |
# |:--|:--|
# | [Second](b.ipynb) | How? |
# | [Third](c.ipynb) | Why? |
#
# See [the third](c.ipynb#top), [web](https://example.org/c.ipynb), `f[0](x)` and $[f](x)$.

# %%
def double(x):
    # BEGIN SOLUTION
    secret = 2

    return secret * x
    # END SOLUTION

# %% [markdown]
# **Why?** Is it linaer?

# %% [markdown] tags=["answer"]
# **Answer.** The secret is two.

# %% tags=["solution"]
print("secret")

# %%
# BEGIN SOLUTION
double("secret")
# END SOLUTION

# %% [markdown]
# That is all. Next: [Second](b.ipynb), which is
# harder. Good luck.
"""


class SmallCourse:
    def __init__(self, root, capsys):
        self.folder, self.out, self.capsys = root / "my course", root / "out", capsys
        self.write("a.py", FIRST)
        self.write("b.py", "# %% [markdown]\n# # Second\n\n# %%\n6 * 7\n")
        self.write("c.py", "# %% [markdown]\n# # Third\n")
        self.settings = {"version": 1}
        self.set(labs=["a", "b", "c"])

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def edit(self, name, old, new):
        text = (self.folder / name).read_text("utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def set(self, **settings):
        self.settings |= settings
        lines = [f"{key} = {json.dumps(value)}\n" for key, value in self.settings.items()]
        self.write("course.toml", "".join(lines))

    def build(self, *options, status=0):
        """What the command printed."""
        result = main(["course", "build", str(self.folder), str(self.out), *options])
        printed = "".join(self.capsys.readouterr())
        assert result == status, printed
        return printed

    def cells(self, name):
        notebook = nbformat.read(self.out / f"{name}.ipynb", 4)
        nbformat.validate(notebook)
        return [cell.source for cell in notebook.cells]


def snapshot(folder):
    """Each file's contents, and when it was written."""
    files = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {p.relative_to(folder).as_posix(): (p.read_bytes(), p.stat().st_mtime_ns) for p in files}
