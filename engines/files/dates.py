"""Dates as people and spreadsheets spell them. Day and month are never told apart by a guess."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from engines.files.cleaning import cleaned, excerpt
from engines.game import Refusal
from engines.words.text import fold

# The order of year, month and day, such as "dmy", to the date that it gives.
Readings = dict[str, datetime.date]

CERTAIN = "certain"  # the order of a spelling that says nothing about the file's other dates
LONGEST_DATE = 64
NO_DATE = {"", "-", "n/a", "#n/a", "na", "nan", "nat", "none", "null", "tbd"}
SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
UNIX_EPOCH = datetime.date(1970, 1, 1)
SECONDS_A_DAY = 86_400
FIRST_SHORT_YEAR = 1969  # as in POSIX: 69 is 1969 and 68 is 2068
MONTHS = (  # English, German, French and Spanish, without accents
    "january januar janvier enero",
    "february februar fevrier febrero",
    "march marz mrz mars marzo",
    "april avril abril",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august aout agosto",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember decembre diciembre",
)
WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
TIME = re.compile(r"(t|,? (at )?)\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?[a-z]{0,4}([+-][\d:]+)?")
FILLERS = {"st", "nd", "rd", "th", "of", "er", "de", "年", "月", "日", "년", "월", "일"}


def settled_order(spellings: Iterable[str]) -> str | None:
    """The one order that the file's dates prove, as 14/03/2031 proves that the day comes first."""
    proven = {order for found in map(readings, spellings) if len(found) == 1 for order in found}
    proven.discard(CERTAIN)
    return proven.pop() if len(proven) == 1 else None


def read_date(spelling: str, order: str | None) -> datetime.date | None:
    if fold(cleaned(spelling)) in NO_DATE:
        return None
    found = readings(spelling)
    dates = sorted(set(found.values()))
    if not dates:
        raise Refusal(f"{excerpt(spelling)} is not a date: write it as YYYY-MM-DD.")
    if len(dates) == 1:
        return dates[0]
    if order in found:
        return found[order]
    choices = " or ".join(date.isoformat() for date in dates)
    raise Refusal(f"The date {excerpt(spelling)} is ambiguous: write it as {choices}.")


def is_date(spelling: str) -> bool:
    """For text with no heading to go by, where a bare number is more likely an id."""
    return not spelling.isdecimal() and bool(readings(spelling))


def readings(spelling: str) -> Readings:
    """Every date that the spelling could mean."""
    return _readings(spelling) if len(spelling) <= LONGEST_DATE else {}


@lru_cache(maxsize=1024)  # a table repeats each date sixteen times
def _readings(spelling: str) -> Readings:
    text = TIME.sub("", WEEKDAY.sub("", fold(spelling))).strip()
    if number := re.fullmatch(r"(\d+)([.,]\d+)?", text):
        return _from_number(number[1])
    parts = [part for part in re.findall(r"\d+|[^\W\d]+", text) if part not in FILLERS]
    numbers = [part for part in parts if part.isdecimal()]
    if len(parts) != len("ymd"):
        return {}
    if len(numbers) == len(parts):
        if len(parts[0]) == len("yyyy"):
            return _dated(CERTAIN, *parts)
        first, second, last = parts
        found = _dated("dmy", last, second, first) | _dated("mdy", last, first, second)
        # 31-03-14 may be a shortened ISO date.
        return found | _dated("ymd", *parts) if re.fullmatch(r"\d\d-\d\d-\d\d", text) else found
    months = [month for part in parts if (month := _month(part))]
    if len(months) != 1 or len(numbers) != len("yd"):
        return {}
    day, year = reversed(numbers) if len(numbers[0]) == len("yyyy") else numbers
    return _dated(CERTAIN, year, str(months[0]), day)


def _from_number(digits: str) -> Readings:
    match len(digits):
        case 5:
            return {CERTAIN: SPREADSHEET_EPOCH + datetime.timedelta(int(digits))}
        case 8 if digits.startswith(("19", "20")):
            return _dated(CERTAIN, digits[:4], digits[4:6], digits[6:])
        case 10 | 13:  # seconds or milliseconds
            return {CERTAIN: UNIX_EPOCH + datetime.timedelta(int(digits[:10]) // SECONDS_A_DAY)}
    return {}


def _month(word: str) -> int | None:
    matching = [
        number
        for number, names in enumerate(MONTHS, 1)
        if len(word) >= len("jan") and any(name.startswith(word) for name in names.split())
    ]
    return matching[0] if len(matching) == 1 else None


def _dated(order: str, year: str, month: str, day: str) -> Readings:
    with suppress(ValueError, OverflowError):
        if len(year) == len("yy"):
            year = str(FIRST_SHORT_YEAR + (int(year) - FIRST_SHORT_YEAR) % 100)
        if len(year) == len("yyyy"):
            return {order: datetime.date(int(year), int(month), int(day))}
    return {}
