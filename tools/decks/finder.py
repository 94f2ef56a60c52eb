"""Finding the file that a caption names, inside the images folder and nowhere else."""

import os
import posixpath
import re
import unicodedata
from collections import defaultdict
from functools import cached_property
from pathlib import Path, PureWindowsPath

from engines.game import Refusal
from engines.pictures.captions.columns import PICTURE_NAME
from engines.pictures.captions.entries import tidy_path
from tools.decks.report import Reason, Unusable

HIDDEN = re.compile(r"\.|@eaDir$|__MACOSX$|Thumbs\.db$|desktop\.ini$")


class Finder:
    def __init__(self, folder: Path) -> None:
        try:
            os.scandir(folder).close()
        except OSError as error:
            raise Refusal(f"Cannot read the folder {folder}: {error.strerror}.") from error
        self._root = folder.resolve()

    def find(self, name: str) -> Path:
        """The file with every link resolved, or `Unusable`."""
        exact = self._inside(self._root / name)
        if os.path.isfile(exact):  # noqa: PTH113 (Path.is_file raises for an overlong name)
            return exact
        if PureWindowsPath(name).drive and not Path(name).is_absolute():
            raise Unusable(Reason.OUTSIDE)
        path = _folded(posixpath.normpath(name))
        within = path.removeprefix(f"{_folded(self._root.name)}/")
        for key in (f"/{path}", f"/{within}", within):
            if len(matches := self._index.get(key, [])) > 1:
                raise Unusable(Reason.AMBIGUOUS)
            if matches and os.path.isfile(file := self._inside(matches[0])):  # noqa: PTH113
                return file
        raise Unusable(Reason.MISSING)

    def names(self) -> list[str]:
        """Of every file, in subfolders too, but for thumbnails and the like that are hidden."""
        found = []
        for folder, subfolders, files in os.walk(self._root):
            subfolders[:] = [name for name in subfolders if not HIDDEN.match(name)]
            within = Path(folder).relative_to(self._root)
            found += [tidy_path(str(within / name)) for name in files if not HIDDEN.match(name)]
        return sorted(found)

    def _inside(self, path: Path) -> Path:
        if path.drive != self._root.drive:  # on Windows, even resolving it could dial a server
            raise Unusable(Reason.OUTSIDE)
        try:
            real = Path(os.path.realpath(path))
        except (OSError, ValueError) as error:
            raise Unusable(Reason.MISSING) from error
        if not real.is_relative_to(self._root):
            raise Unusable(Reason.OUTSIDE)
        return real

    @cached_property
    def _index(self) -> dict[str, list[Path]]:
        """Files by `/their/path` and by bare name, each with and without its extension."""
        index = defaultdict(list)
        for folder, _, names in os.walk(self._root):
            for name in names:
                file = Path(folder, name)
                keys = {f"/{_folded(file.relative_to(self._root).as_posix())}", _folded(name)}
                for key in keys | {PICTURE_NAME.sub("", key) for key in keys}:
                    index[key].append(file)
        return index


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", tidy_path(name)).casefold()
