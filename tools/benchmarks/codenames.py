"""How well the spymasters play, also in Duet, and how well the listener agrees with people."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
from tqdm import tqdm

from engines.codenames.ai.word_ai import WordAI
from engines.codenames.duet.rules import TURNS
from engines.codenames.duet.state import DuetState
from engines.codenames.duet.view import DuetView, view
from engines.codenames.game import Codenames
from engines.codenames.kit import Pack
from engines.codenames.moves import Guess, Move, Pass
from engines.codenames.options import Options
from engines.codenames.rules import BOARD_SIZE
from engines.codenames.state import State, Turn
from engines.codenames.teams import SOLO_TEAM, Colour
from engines.codenames.view import View
from engines.game import AIContext, Refusal
from engines.meaning.features import ASSOCIATION, BLEND, FEATURES
from engines.meaning.lookup import Lookup
from tools.benchmarks import intervals
from tools.benchmarks.solo_games import Judge, play_boards
from tools.building import fitting
from tools.guess_data import Trial

RESAMPLES = 1000
LISTENERS = {
    "MiniLM cosine": ("minilm",),
    "mpnet cosine": ("mpnet",),
    "the blend": BLEND,
    "with associations": BLEND + ASSOCIATION,
    "with GPT-2": (*BLEND, *ASSOCIATION, "gpt2"),
    "fitted to the book": FEATURES,
}


def spymasters(
    ai: WordAI, judge: Judge, words: Sequence[str], boards: int, seed: int
) -> Iterator[str]:
    deck = [word for word in words if judge.knows(word)]
    if len(deck) < BOARD_SIZE:
        raise Refusal(
            f"A board takes {BOARD_SIZE} words, and the judge knows {len(deck)} of these."
        )
    yield f"{boards} boards from the {len(deck)} of {len(words)} words that the judge knows"
    yield f"{'spymaster':14}{'wins':24}{'turns a win':22}lost to the assassin"
    for strategy in ai.spymasters:
        wins, turns, assassins = play_boards(ai.give_clue, strategy, judge.rank, deck, boards, seed)
        yield f"{strategy:14}{wins:24}{turns:22}{assassins}"


def listeners(trials: Sequence[Trial], lookup: Lookup) -> Iterator[str]:
    evidence = fitting.gather(trials, lookup)
    study_of = np.array([trial.study for trial in trials])
    studies = sorted(set(study_of))
    yield f"{'listener':22}{'agreement, unseen boards':28}{'  '.join(studies)}"
    scores = {name: fitting.held_out_scores(evidence, used) for name, used in LISTENERS.items()}
    scores["with grades: shipped"] = fitting.held_out_graded(evidence)
    for name, held_out in scores.items():
        shares = fitting.agreements(evidence, held_out)
        resampled = [
            _resample(shares[study_of == s], evidence.game[study_of == s]) for s in studies
        ]
        low, high = np.quantile(np.mean(resampled, axis=0), [0.025, 0.975])
        overall = f"{shares @ evidence.weight:.3f} ({low:.3f} to {high:.3f})"
        each = "  ".join(f"{shares[study_of == s].mean():<{len(s)}.3f}" for s in studies)
        yield f"{name:22}{overall:28}{each}".rstrip()


def _resample(shares: np.ndarray, games: np.ndarray) -> np.ndarray:
    """Means over whole boards drawn with replacement: clues on one board are not independent."""
    _, board_of = np.unique(games, return_inverse=True)
    totals, sizes = np.bincount(board_of, shares), np.bincount(board_of)
    drawn = np.random.default_rng(0).integers(len(sizes), size=(RESAMPLES, len(sizes)))
    means: np.ndarray = totals[drawn].sum(axis=1) / sizes[drawn].sum(axis=1)
    return means


def solos(
    game: Codenames, judge: Judge, words: Sequence[str], boards: int, seed: int
) -> Iterator[str]:
    """By the real rules, against the computer team on `normal`."""
    deck = Pack("bench", tuple(filter(judge.knows, words)), "en")
    options = Options("solo", "normal", deck=deck.name)
    games = [
        _solo(game, judge, deck, AIContext(options, frozenset(), Random(f"{seed}:{board}")))
        for board in tqdm(range(boards), desc="solo", leave=False)
    ]
    clues = [clue for state in games for clue in _counts_and_cards_left(state)]
    with_choice = [count for count, left in clues if left > 1]
    wins = intervals.share(sum(state.winner is SOLO_TEAM for state in games), boards)
    single = intervals.share(sum(count == 1 for count, _ in clues), len(clues))
    by_choice = intervals.share(with_choice.count(1), len(with_choice))
    yield f"{'solo':14}{'wins':24}{'clues for one card':24}the same, with two or more cards left"
    yield f"{options.difficulty:14}{wins:24}{single:24}{by_choice}"


def _solo(game: Codenames, judge: Judge, deck: Pack, context: AIContext[Options]) -> State:
    """The judge takes the `count` best cards."""
    state = game.deal(context.options, {}, context.rng, deck)
    while seat := state.seat_to_act:
        seen = game.view(state, seat)
        if not (turn := seen.open_turn):
            move = game.ai_move(seen, context)
        elif turn.clue and len(turn.guesses) == turn.clue.count:
            move = Pass()
        else:
            move = _best_guess(judge, seen, turn, context.rng)
        state = game.apply(state, seat, move)
    return state


def _counts_and_cards_left(state: State) -> Iterator[tuple[int | None, int]]:
    left = state.key.count(SOLO_TEAM)
    for turn in state.turns:
        if turn.clue:
            yield turn.clue.count, left
            left -= state.found_in(turn)


def duets(
    game: Codenames, judge: Judge, words: Sequence[str], boards: int, seed: int
) -> Iterator[str]:
    """By the real rules: the AI gives both sides' clues, and the judge guesses."""
    deck = Pack("bench", tuple(filter(judge.knows, words)), "en")
    yield f"{'Duet':14}{'wins':24}{'agents found':24}lost to an assassin"
    for difficulty in ("normal", "easy"):
        options = Options("duet", difficulty, deck=deck.name)
        games = [
            _duet(game, judge, deck, AIContext(options, frozenset(), Random(f"{seed}:{board}")))
            for board in tqdm(range(boards), desc=f"Duet, {difficulty}", leave=False)
        ]
        wins = intervals.share(sum(state.won for state in games), boards)
        found = intervals.mean([15 - state.agents_left for state in games])
        fatal = intervals.share(sum(Colour.ASSASSIN in s.covers.values() for s in games), boards)
        yield f"{f'{TURNS[difficulty]} turns':14}{wins:24}{found:24}{fatal}"


def _duet(game: Codenames, judge: Judge, deck: Pack, context: AIContext[Options]) -> DuetState:
    state = game.deal(context.options, {}, context.rng, deck)
    while True:
        assert isinstance(state, DuetState)
        if not (seat := state.seat_to_act):
            return state
        seen = view(state, seat)
        guessing = state.open_turn or state.sudden_death
        move = _guess(judge, seen, context.rng) if guessing else game.ai_move(seen, context)
        state = game.apply(state, seat, move)


def _guess(judge: Judge, seen: DuetView, rng: Random) -> Move:
    """The `count` best cards. In sudden death, the best for the last clue that fell short."""
    turn = seen.open_turn
    if turn and not _owed(seen, turn):
        return Pass()
    clued = [past for past in seen.turns if past.team is seen.team and past.clue]
    turn = turn or ([past for past in clued if _owed(seen, past)] or clued)[-1]
    return _best_guess(judge, seen, turn, rng)


def _best_guess(judge: Judge, seen: View, turn: Turn, rng: Random) -> Guess:
    assert turn.clue and turn.clue.word
    cards = [seen.cards[card] for card in seen.choices]
    return Guess(seen.cards.index(judge.rank(cards, turn.clue.word, rng)[0]))


def _owed(seen: DuetView, turn: Turn) -> int:
    assert turn.clue and turn.clue.count
    return turn.clue.count - sum(seen.result(turn, card) is Colour.AGENT for card in turn.guesses)
