"""Cutting delimited text into rows, so that a stray quote spoils its own line and no more."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import partial

TALLEST_ROW = 40  # lines: a quote still open after these was never meant to span them
NEW_ROW = re.compile(rb'[^,;\t|"]{1,255}\.(?:jpe?g|png|webp)[,;\t|]', re.IGNORECASE)


def cut_rows(lines: Sequence[bytes], delimiter: str, spaced: bool) -> Iterator[list[str]]:
    """`lines` are UTF-8, with their line ends. `spaced` drops the spaces after a delimiter."""
    cut = partial(csv.reader, delimiter=delimiter, skipinitialspace=spaced)
    done = 0
    while done < len(lines):
        start = done
        batch = map(bytes.decode, lines[start : start + TALLEST_ROW])
        reader = cut(batch, strict=True)
        try:
            for cells in reader:
                end = start + reader.line_num
                if end > done + 1 and any(map(NEW_ROW.match, lines[done + 1 : end])):
                    break
                yield cells
                done = end
        except csv.Error:
            pass  # the row may only have run past the batch, so it opens the next one
        if done == start:
            yield next(cut([lines[done].decode()]))
            done += 1
