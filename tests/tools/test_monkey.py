"""`bench monkey`, made short."""

from tools.benchmarks.monkey import Plan
from tools.benchmarks.monkey.trial import run_trial


async def test_nothing_raises_jams_or_goes_unanswered(home):
    outcome = await run_trial(home, Plan(seed=1, actions=320, restarts=1))
    assert not outcome.faults, outcome.failure()
    reached = outcome.coverage
    assert len(reached.record.commands) > 20 and len(reached.record.taps) > 20
    assert reached.record.happened["errors injected"] and len(reached.forms) > 3


async def test_it_finds_a_planted_fault_of_each_kind_and_tells_how_it_came_about(home):
    plan = Plan(seed=7, actions=2, restarts=0, patience=0.5)
    failure = (await run_trial(home, plan, "tests.tools.faulty_bot")).failure()
    found = [line.partition(": ") for line in failure.splitlines()]
    for kind, sign in (
        ("raised", "An interaction failed"),
        ("raised", "was told: Something went wrong"),
        ("jammed", "could not be ended"),
        ("unanswered", "was left waiting"),
    ):
        assert any(name == kind and sign in what for name, _, what in found), failure
    assert "seed 7" in failure and "ZeroDivisionError: planted" in failure and "sends /" in failure
