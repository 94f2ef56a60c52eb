"""A short definition for each of Ghost's words: a model-written one, or WordNet's usual sense."""

import math
import re
from collections.abc import Mapping, Set
from functools import cache
from typing import Any

from tqdm import tqdm
from wordfreq import zipf_frequency

from engines.meaning import lexicon
from engines.shipped import read_lines
from engines.vectors import unit
from engines.words import affixes
from tools.building.vocabulary import CRUDE_DOMAINS

LENGTH = 110
SHORTEST_CLAUSE = 45
PREFIXES = ("re", "un", "non", "mis", "over", "under", "out", "pre", "anti", "semi")
SHORT_ROOT, COMMON = 3, 3.0  # letters, and a Zipf frequency
STOP_WORDS = 150  # the lexicon's first rows
# What a sense scores: for its uses in WordNet's tagged text, for how near its words lie to the word
# itself, and against each place down WordNet's list.
USES, NEARNESS, PLACE = 0.5, 4.0, 0.45
NOUN, OFFBEAT, RUDE = 0.3, 1.5, 10.0
# WHALE is an animal before it is a large person, and KICK a verb before it is "the act of" one.
FIELDS = {"noun.animal": 0.3, "noun.food": 0.3, "noun.person": -0.4, "noun.act": -0.4}
OFFBEAT_DOMAINS = {"slang.n.02", "colloquialism.n.01", "archaism.n.01", "trade_name.n.01"}
RUDE_TALK = re.compile(
    r"\b(sex(ual\w*)?\b(?! of)|intercourse|obscene|vulgar|offensive (term|name)|derogatory|slur|"
    r"disparaging|street name|penis|vagina|genital|prostitut|masturbat|homosexual|erotic|copulat|"
    r"feces|fecal|defecat|urinat|excrement|buttocks|negro|retard|heroin\b|marijuana|promiscu)",
    re.IGNORECASE,
)
LATIN = (
    r"(?: (?:of|in|from|belonging to|constituting|comprising))?(?: (?:the|various|several|any))?"
    r"(?: \w+)?? (?:genus|genera|(?:sub|super)?(?:family|families|order|class|phylum))"
    r" [A-Z]\w+(?:,? (?:and |or )?(?:genus )?[A-Z]\w+)*(?: (?:and|or) (?:related|allied) genera)?"
)
CLAUSE = re.compile(
    r",| (?=(?:that|which|who|with|having|used|usually|especially|often|typically|in which|"
    r"characterized|consisting|and|but|as|by|for|when|where) )"
)


def written() -> dict[str, str]:
    return dict(line.split(": ", 1) for line in read_lines("ghost/plain.txt"))


class Meanings:
    def __init__(self, wordnet: Any, british: Mapping[str, str], crude: Set[str]) -> None:
        self.wordnet, self.british, self.crude = wordnet, british, crude
        self.written = written()
        self.senses = cache(self._senses)

    def of(self, words: Set[str]) -> dict[str, str]:
        """`=base` stands for the base's own definition."""
        found = {word: self._meaning(word, words) for word in tqdm(words, desc="Definitions")}
        meanings = {}
        for word, meaning in found.items():
            if meaning:
                base, text = meaning
                same = base != word and found.get(base) == (base, text)
                meanings[word] = (
                    text if base == word else f"={base}" if same else f"({base}) {text}"
                )
        return meanings

    def _meaning(self, word: str, words: Set[str]) -> tuple[str, str] | None:
        """The word or its base, and what that means."""
        american = self.british.get(word, word)
        if text := self.written.get(word):
            return word, text
        if american in self.written and self._are_alike(word, american):
            return word, self.written[american]
        if word in self.crude:
            return None
        readings = [(score, word, sense) for score, sense in self.senses(word)]
        for part in "nva":
            for base in sorted((set(self.wordnet._morphy(word, part)) & words) - {word}):
                if base in self.crude and base not in self.written:
                    continue
                # An inflection's senses of its own, such as those of GLASSES, count for more.
                handicap = 0.3 if word.endswith("s") else 1.0
                handicap += max(0, zipf_frequency(word, "en") - zipf_frequency(base, "en"))
                fitting = (one for one in self.senses(base) if _part(one[1]) == part)
                readings += [(score - handicap, base, sense) for score, sense in fitting]
        if not readings:
            return self._borrowed(word, american, words)
        _, base, sense = max(readings, key=lambda reading: reading[0])
        text = self.written.get(base, "")
        is_verb = _part(sense) == "v"
        if base in self.crude:  # only a model-written definition is known to be clean
            return base, text
        if text and (word.endswith("s") or text.startswith("to ") == is_verb):
            return base, text
        return base, plain(sense.definition(), is_verb)

    def _borrowed(self, word: str, american: str, words: Set[str]) -> tuple[str, str] | None:
        """For a word that WordNet lacks."""
        if word.endswith("s") and word[:-1] in self.written:
            return word[:-1], self.written[word[:-1]]
        for sense in self.wordnet.synsets(word):  # CHIHUAHUA, but not a person or a place
            is_own = word.capitalize() in sense.lemma_names() and not sense.instance_hypernyms()
            if is_own and not RUDE_TALK.search(sense.definition()) and not sense.usage_domains():
                return word, plain(sense.definition())
        if american == word or american not in words:
            return self._derived(word, words)
        meaning = self._meaning(american, words)
        return (word, meaning[1]) if meaning and meaning[0] == american else meaning

    def _derived(self, word: str, words: Set[str]) -> tuple[str, str] | None:
        """RELAUNCH and JIGGLY are put down to their roots, where those are common words."""
        roots = affixes.without_ending(word, ("ly", "ness", "ful", "less", "able"))
        roots |= {word.removeprefix(prefix) for prefix in PREFIXES} - {word}
        for root in sorted(roots & words):
            if (
                len(root) > SHORT_ROOT
                and zipf_frequency(root, "en") >= COMMON
                and root not in self.crude
            ):
                return word, f"formed from {root.upper()}"
        return None

    def _are_alike(self, word: str, american: str) -> bool:
        """As COLOUR and COLOR are, but CHEQUE and CHECK are not."""
        own, other = (set(self.wordnet.synsets(one)) for one in (word, american))
        return not own or 2 * len(own & other) > len(other)

    def _senses(self, word: str) -> list[tuple[float, Any]]:
        """Those of the word in lower case, so none that is a name's; each with its score."""
        scored = []
        for part in "nvar":
            lemmas = [one for one in self.wordnet.lemmas(word, part) if one.name() == word]
            for place, lemma in enumerate(lemmas):
                sense = lemma.synset()
                domains = {domain.name() for domain in sense.usage_domains()}
                is_rude = domains & CRUDE_DOMAINS or RUDE_TALK.search(sense.definition())
                score = USES * math.log1p(lemma.count()) - PLACE * math.sqrt(place)
                score += NEARNESS * _nearness(word, sense) + NOUN * (part == "n")
                score += FIELDS.get(sense.lexname(), 0) - OFFBEAT * (
                    "informal" in sense.definition()
                )
                score -= RUDE * bool(is_rude) + OFFBEAT * bool(domains & OFFBEAT_DOMAINS)
                score -= OFFBEAT * bool(sense.instance_hypernyms() or _is_circular(word, sense))
                scored.append((score, sense))
        return scored


def _part(sense: Any) -> str:
    return str(sense.pos()).replace("s", "a")


def _is_circular(word: str, sense: Any) -> bool:
    """As in "the flesh of a chicken", which comes from another sense."""
    return bool(re.search(rf"\b{word}(e?s)?\b", sense.definition().split(";")[0]))


def _nearness(word: str, sense: Any) -> float:
    """How near the word lies to the three nearest of those that describe the sense."""
    rows = lexicon.rows()
    names = [name for one in (sense, *sense.hypernyms()) for name in one.lemma_names()]
    said = set(re.findall("[a-z]+", " ".join([sense.definition(), *names]).lower()))
    others = [rows[o] for o in said if rows.get(o, 0) > STOP_WORDS and o[:4] != word[:4]]
    if word not in rows or not others:
        return 0.0
    vectors = unit(lexicon.table("linked")[[rows[word], *others]])
    return float(sum(sorted(vectors[1:] @ vectors[0])[-3:]) / min(3, len(others) + 1))


def plain(gloss: str, is_verb: bool = False) -> str:
    """Without labels, asides and Latin names, and cut where a clause ends."""
    text = re.sub(r"\s*\([^()]*\)", "", gloss).replace("`", "'")
    text = re.sub(LATIN, "", re.split(r";|: |--", text.strip(" ;:"))[0]).strip(" ,")
    some = r"^any (?:one )?of (?:the )?"
    some += r"(?:various|several|numerous|many|a (?:large )?(?:number|group) of)"
    text = re.sub(rf"{some} ", "one of various ", text) or gloss
    text = re.sub(r"^the cardinal number", "the number", text)
    text = re.sub(
        r"^(of or |of, )?(relating|pertaining) to( or (characteristic|typical) of)? (?!or )",
        "to do with ",
        text,
    )
    text = f"to {text}" if is_verb and not text.startswith("to ") else text
    if len(text) <= LENGTH:
        return text
    ends = [
        at for found in CLAUSE.finditer(text) if SHORTEST_CLAUSE <= (at := found.start()) <= LENGTH
    ]
    if not ends:
        return text[:LENGTH].rpartition(" ")[0] + "…"
    return re.sub(
        r"(,? (and|or|but|that|which|is|are|used|usually|especially|often|such|"
        r"characterized))+$",
        "",
        text[: ends[-1]],
    ).rstrip(",")
