"""How a class is doing, from the notebooks that it handed in. They are read, and never run.

`notebook` reads one file, `folder` finds whose it is, and `tally` counts over the class.
`page` and `sheet` show the counts. All text that comes from a file is escaped where it is shown.
"""

from pathlib import Path

from ..._core.whole_files import write_whole
from .folder import read_class
from .page import SIGNATURE, report_page
from .sheet import report_sheet
from .tally import Tally, tally


def write_report(folder: Path, page: Path, sheet: Path | None = None) -> Tally:
    """Write the page, and a spreadsheet if asked. Only an earlier report's page is replaced."""
    _check_places(page, sheet)
    counts = tally(read_class(folder))
    files = {page: report_page(counts)} | ({sheet: report_sheet(counts)} if sheet else {})
    write_whole({path: text.encode(errors="replace") for path, text in files.items()}, replace=True)
    return counts


def _check_places(page: Path, sheet: Path | None) -> None:
    for path in filter(None, (page, sheet)):
        if not path.parent.is_dir():
            raise ValueError(f"There is no folder {path.parent} to write {path.name} in.")
    if sheet and sheet.resolve() == page.resolve():
        raise ValueError(f"The page and the spreadsheet cannot both be {page}.")
    if sheet and sheet.exists():  # someone may have added marks to it
        raise FileExistsError(
            f"{sheet} exists, and was left as it is. Choose another name, or delete it first."
        )
    if page.exists():
        with page.open(encoding="utf-8", errors="replace") as file:
            if file.read(len(SIGNATURE)) != SIGNATURE:
                raise FileExistsError(
                    f"{page} is not an earlier report, and was left as it is. "
                    "Choose another name with --page."
                )
