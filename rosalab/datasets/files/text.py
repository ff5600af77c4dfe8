"""The rows of a text file, whichever separator it uses."""

import csv
import io
import re
from collections import Counter
from itertools import chain, islice

from ..dataset import first_few
from .cells import Row, is_amount, is_number
from .limits import CELLS, check_cells

_SEPARATORS = "\t;|, "  # the later ones also turn up inside cells; " " is any run of white space
_COMMENT = re.compile(r"\s*(#+|%|//)(\s|$)|#[^,;\t|]*$")
_DECLARED = re.compile(r'"?sep=(.)"?[,;]*\s*$', re.IGNORECASE)  # Excel's first line
_QUOTED_HEADER = re.compile(r'"(?:[^"]|"")*"([,;\t|])"')


def split_text(text: str, separator: str | None, notes: list[str]) -> tuple[list[Row], str]:
    """The rows that are not comments, and their separator."""
    check_cells(text.count("\n"))
    lines = list(io.StringIO(text, newline=""))
    if lines and (declared := _DECLARED.match(lines[0])):
        separator, lines[0] = separator or declared[1], "\n"
    if separator is None:
        quoted = _QUOTED_HEADER.match(text[:10_000])
        separator = quoted[1] if quoted else _find_separator(lines)
    if separator != " ":
        check_cells(text.count(separator) + len(lines))

    rows, comments = _split(lines, separator)
    if any("\n" in cell or "\r" in cell for row in rows for cell in row.cells):
        _split(lines, separator, strict=True)  # a quote that never closes would swallow rows
    if rows and (above := [line for line in comments if line < rows[0].line]):
        # numpy.savetxt writes the header as a comment
        names, _ = _split([lines[above[-1] - 1].lstrip("#%/ ")], separator)
        fits = names and len(names[0].cells) == len(rows[0].cells)
        if fits and any(map(is_number, rows[0].cells)) and not any(map(is_number, names[0].cells)):
            rows.insert(0, Row(above[-1], names[0].cells))
            comments.remove(above[-1])
    if comments:
        notes.append(f"Left out comments: line {first_few(comments)}.")
    return rows, separator


def decode(content: bytes, encoding: str) -> str:
    try:
        text = content.decode(encoding)
    except UnicodeError:
        text = "\0"
    except (LookupError, TypeError):
        raise ValueError(f'encoding={encoding!r} is unknown. Try encoding="cp1252".') from None
    if "\0" in text:
        likely, saved = ("utf-16", '"Unicode Text"') if b"\0" in content else ("cp1252", "a CSV")
        raise ValueError(
            f'It is not text in the encoding {encoding!r}. Save it as "CSV UTF-8", or name its '
            f'encoding: encoding="{likely}" for {saved} from Excel on Windows.'
        )
    return text.rstrip("\x1a")  # the end-of-file mark of old DOS programs


def _split(lines: list[str], separator: str, strict: bool = False) -> tuple[list[Row], list[int]]:
    """The rows that hold something, and the line numbers of the comments."""
    rows, comments, cells_so_far = [], [], 0
    numbered = enumerate(lines, start=1)
    for start, line in numbered:
        if _COMMENT.match(line):
            comments.append(start)
            continue
        # The reader takes further lines only while it is inside a quoted cell.
        source = chain([line], (later for _, later in numbered))
        if separator == " ":
            source = chain(text.replace("\t", " ").strip() + "\n" for text in source)
        reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict)
        try:
            cells = [cell.strip().strip("\ufeff\u200b") for cell in next(reader)]
        except csv.Error as error:
            raise ValueError(
                f"Line {start} cannot be split into cells ({error}). Look for a stray quote there."
            ) from None
        if any(cells):
            rows.append(Row(start, cells))
        if (cells_so_far := cells_so_far + len(cells)) > CELLS:
            check_cells(cells_so_far)
    return rows, comments


def _find_separator(lines: list[str]) -> str:
    """The first separator that cuts most lines into equally many cells, with numbers among them."""
    wanted = (line[:20_000] for line in lines if line.strip() and not _COMMENT.match(line))
    sample = list(islice(wanted, 100))
    regularity, cells = {}, {}
    for separator in _SEPARATORS:
        rows = [row.cells for line in sample for row in _split([line], separator)[0]]
        rows = rows[len(rows) // 4 :]  # titles come first
        widths = Counter(len(row) for row in rows if len(row) > 1)
        # Most lines need only hold the separator; uneven ones are reported later, by line.
        if widths and widths.total() >= len(rows) / 2:
            regularity[separator] = max(widths.values()) / len(rows)
            cells[separator] = {cell for row in rows if len(row) > 1 for cell in row[:200]}
    numeric = [separator for separator in cells if any(map(is_amount, cells[separator]))]
    if " " in numeric:
        aligned_by_tabs = numeric[0] == "\t" and regularity["\t"] < regularity[" "] == 1
        commas = [cell for cell in cells[" "] if "," in cell]
        decimal_commas = numeric[0] == "," and commas and all(map(is_number, commas))
        if aligned_by_tabs or decimal_commas and regularity[" "] >= regularity[","]:
            return " "
    if numeric and (numeric != [" "] or regularity[" "] >= max(regularity.values())):
        return numeric[0]
    return max(regularity, key=regularity.__getitem__, default=",")
