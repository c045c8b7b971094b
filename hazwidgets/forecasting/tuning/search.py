"""Chooses which plan to play next, and when to stop. It plays nothing itself."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from hazwidgets.errors import BadValue
from hazwidgets.forecasting.tuning.belief import Belief, Guess, Numbers, Plan, Score, chance
from hazwidgets.forecasting.tuning.changes import Change
from hazwidgets.rules.base import limits
from hazwidgets.rules.base.model import Model, expecting

GLANCE, LOOK, MOST_FIGHTS = 24, 60, 1000
MOST_CHANGES = 4
_SURE, _NEAR = 0.023, 0.022
"""The standard error at which a plan's chance is known, and the miss that is as bad as one more change."""
_EXPLORING = 300
"""After so many fights, a plan no longer gets the benefit of the doubt."""
_SETTLING = 1 / 150
"""How much more each fight played makes doubt count against a plan."""
_BEAM = 120

_Rounds = Annotated[int, Field(ge=1, le=limits.FORECAST_ROUNDS)]


class Target(Model):
    """What to tune to: a chance of winning, and perhaps the least and most rounds that fights take on average."""

    party_wins: Annotated[float, Field(ge=0, le=1), expecting("a chance from 0 to 1, such as 0.7")] = 0.7
    rounds: Annotated[tuple[_Rounds, _Rounds] | None, expecting("the least and the most rounds, such as (4, 7)")] = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.rounds and self.rounds[0] > self.rounds[1]:
            raise BadValue("Give the least rounds first, and then the most.")
        return self


class Search:
    """Ask it for the `next` plan, and `tell` it how that went, until it has none. Then `best` is the answer."""

    def __init__(self, changes: Sequence[Change], target: Target) -> None:
        self._target, self._belief = target, Belief(changes)
        self._aim = min(0.98, max(0.02, target.party_wins))
        self._costs = np.array([each.cost for each in changes])
        self._clashes = np.array([[a.clashes(b) for b in changes] for a in changes], dtype=bool)
        self._scores: dict[Plan, Score] = defaultdict(Score)
        self._barred: set[Plan] = set()
        self.fights = 0

    def tell(self, plan: Plan, runs: int, wins: int, rounds: int) -> None:
        """Take in some fights of a plan, with the sum of their rounds."""
        score = self._scores[plan]
        score.runs, score.wins, score.rounds = score.runs + runs, score.wins + wins, score.rounds + rounds
        self.fights += runs
        self._belief.update(self._scores)

    def bar(self, plan: Plan) -> None:
        """A plan has turned out not to be allowed. A change that is not allowed alone is allowed in no plan."""
        self._barred.add(plan)
        if len(plan) == 1:
            self._costs[plan[0]] = math.inf

    def next(self) -> tuple[Plan, int] | None:
        """A plan, and how many fights of it to play."""
        if self.fights >= MOST_FIGHTS:
            return None
        plan = self._best_of(self._candidates(), hope=max(0, 0.6 * (1 - self.fights / _EXPLORING)))
        guess, played = self._belief.of([plan]), self._scores.get(plan, Score()).runs
        low, share, high = chance(guess.odds + guess.spread * np.array([-1, 0, 1]))
        error = (high - low) / 2
        is_hopeless = abs(share - self._aim) > 4 * (error + _NEAR)
        if played >= LOOK and (error <= _SURE or is_hopeless):
            return None
        return plan, LOOK if error < 0.09 and not is_hopeless else GLANCE

    def best(self) -> Plan:
        """The best of the plans that were played, or no change if none made a difference that was asked for."""
        wins = sum(each.wins for each in self._scores.values())
        if wins in (0, self.fights) and not self._target.rounds:
            return ()
        return self._best_of(list(self._scores), hope=0)

    def _best_of(self, plans: list[Plan], hope: float) -> Plan:
        """Doubt about a plan counts for it at first, and then more and more against it, so that the search settles."""
        guess = self._belief.of(plans)
        doubt = (0.15 + _SETTLING * self.fights) * np.minimum(guess.spread, 1.5)
        return plans[int(np.argmin(self._cost(plans) + self._miss(guess, hope) + doubt))]

    def _cost(self, plans: Sequence[Plan]) -> Numbers:
        return np.array([self._costs[list(plan)].sum() for plan in plans])

    def _miss(self, guess: Guess, hope: float = 0) -> Numbers:
        """How bad its miss is, counted in changes. A miss in length can cost only so much, so the odds come first."""
        aim = self._aim
        off = np.abs(guess.odds - math.log(aim / (1 - aim)))
        miss: Numbers = (np.maximum(0, off - hope * guess.spread) * max(0.06, aim * (1 - aim)) / _NEAR) ** 2 + 0.3 * off
        if self._target.rounds:
            low, high = self._target.rounds
            out = np.maximum(0, np.log(np.maximum((low - 0.1) / guess.rounds, guess.rounds / (high + 0.1))))
            miss += 11 * out / (out + 0.25)
        return miss

    def _candidates(self) -> list[Plan]:
        """What has been played, every single change, and the likeliest longer plans, grown a change at a time."""
        beam: list[Plan] = [(place,) for place in range(len(self._costs))]
        found = [*self._scores, *beam]
        for _ in range(MOST_CHANGES - 1):
            if not beam:
                break
            loss = self._miss(self._belief.of_one_more(beam)) + np.add.outer(self._cost(beam), self._costs)
            loss[np.array([self._clashes[list(plan)].any(0) for plan in beam])] = math.inf
            rows, columns = np.unravel_index(np.argsort(loss, axis=None, kind="stable")[: 2 * _BEAM], loss.shape)
            pairs = ((row, int(at)) for row, at in zip(rows, columns, strict=True) if loss[row, at] < math.inf)
            beam = list(dict.fromkeys(tuple(sorted((*beam[row], at))) for row, at in pairs))
            found += beam
        return [plan for plan in dict.fromkeys([*found, *self._neighbours()]) if plan not in self._barred]

    def _neighbours(self) -> list[Plan]:
        """The longer plans that have been played, each with one change put in another's place that it rules out."""
        found = []
        for plan in (each for each in self._scores if len(each) > 1):
            for old in plan:
                rest = [each for each in plan if each != old]
                fits = self._clashes[old] & ~self._clashes[rest].any(0)
                found += [tuple(sorted((*rest, int(new)))) for new in np.flatnonzero(fits)]
        return found
