"""Cutting delimited text into rows, so that a stray quote spoils its own line and no more."""

import csv
import re
from collections.abc import Iterator, Sequence

TALLEST_ROW = 40  # lines: a quote still open after these was never meant to span them
NEW_ROW = re.compile(rb'[^,;\t|"]{1,255}\.(?:jpe?g|png|webp)[,;\t|]', re.IGNORECASE)


def cut_rows(lines: Sequence[bytes], delimiter: str) -> Iterator[list[str]]:
    """`lines` are UTF-8, with their line ends."""
    done = 0
    while done < len(lines):
        start = done
        batch = map(bytes.decode, lines[start : start + TALLEST_ROW])
        reader = csv.reader(batch, delimiter=delimiter, skipinitialspace=True, strict=True)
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
            yield next(
                csv.reader([lines[done].decode()], delimiter=delimiter, skipinitialspace=True)
            )
            done += 1
