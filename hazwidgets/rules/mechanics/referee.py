"""Rolls dice, makes checks and keeps the log, with or without a map."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import groupby, repeat
from operator import itemgetter
from random import Random
from typing import Any, Protocol, TypeVar

from hazwidgets.rules.base.dice import D20, D100, Dice, Roll
from hazwidgets.rules.base.events import Audience, Event, Phase
from hazwidgets.rules.base.fleeting import Fleeting
from hazwidgets.rules.base.names import signed
from hazwidgets.rules.base.seeds import Stream
from hazwidgets.rules.mechanics.table import TOTAL, Question, Table, natural

T = TypeVar("T")
Named = TypeVar("Named", bound=str)
Modifiers = list[tuple[int, str]]
_die = lru_cache(maxsize=128)(partial(Dice, 1))
_OUTCOMES = {True: "success", False: "failure", None: ""}


class Roller(Protocol):
    """Whoever picks up the dice: a `Who`, or a ship."""

    @property
    def name(self) -> str: ...

    @property
    def side(self) -> str: ...


@dataclass(slots=True)
class Who:
    """A person who rolls."""

    name: str
    side: str
    ship: str = ""
    crew: str = ""


@dataclass(slots=True)
class Doubt:
    """What the dice behind a total may have shown, and what they did once the table has said."""

    why: str
    by: Roller | None
    possible: set[int]
    implied: int
    shown: int | None = None


class Check(Fleeting):
    """A roll against a number. Meeting it succeeds."""

    natural: int
    total: int
    dc: int
    roll: Roll | None = None
    modifiers: Sequence[tuple[int, str]] = ()
    against: str = "DC"
    doubt: Doubt | None = None
    """Only a check that was given as a total has one. Ask `Referee.natural` about its dice."""

    @property
    def margin(self) -> int:
        """How far over the DC, or under it when negative."""
        return self.total - self.dc

    def __bool__(self) -> bool:
        return self.total >= self.dc

    def __str__(self) -> str:
        target = f" against {self.against} {self.dc}" if self.against else ""
        if self.roll and self.roll.verdict is not None:
            return f"ruled by the GM{target}"
        if self.roll and self.roll.given is not None:
            return f"{self.roll.as_fallen}{',' * bool(target)}{target}"
        terms = "".join(f" {'+' if bonus >= 0 else '−'} {abs(bonus)} {why}".rstrip() for bonus, why in self.modifiers)
        total = str(self.total).replace("-", "−")
        return f"{self.roll.as_fallen if self.roll else 'takes 10'}{terms} = {total}{target}"


class Referee:
    """Every roll goes through here, so each can be typed in and each reaches the log."""

    def __init__(self, seed: int | None = None, table: Table | None = None) -> None:
        self.table = table or Table()
        self.keeps_log = True
        self.events: list[Event] = []
        self.has_rolled = False
        self.skips_rolls = False
        """Whether a forecast's plain dice are only summed, with no `Roll` made, since nobody will ask or look."""
        self._seed = seed
        self._rng: Random | None = None
        self._dice: Stream | None = None
        """Where the dice come from, if not from `rng`."""
        self._untold: list[tuple[str, Roll]] = []
        self._action_began = 0
        self._last_to_check: dict[str, str] = {}

    def turn_to(self, part: int) -> None:
        """Go on with dice that no other `part` of this command affects."""
        self._rng, self._dice = Random(f"{self._seed} {part}"), None

    @property
    def rng(self) -> Random:
        """The generator, for layout and other draws that are nobody's roll."""
        if self._rng is None:
            self._rng = Random(self._seed)
        return self._rng

    def roll(
        self,
        dice: Dice | str,
        why: str,
        by: Roller | None = None,
        *,
        hint: str = "",
        lowest_face: int = 1,
        automatic: bool = False,
    ) -> int:
        """Roll for `by`, or for the GM. The next line of the log shows the faces."""
        dice = Dice.parse(dice) if isinstance(dice, str) else dice
        if self.skips_rolls and self._dice:
            return dice.total(self._dice.pips(dice.count, dice.sides, lowest_face))
        roll = self._throw(dice, why, by, hint, lowest_face, automatic=automatic)
        if self.keeps_log and dice.count:
            self._untold.append((why, roll))
        return dice.total(roll.pips)

    def secret(self, dice: Dice, why: str) -> int:
        """Roll behind the screen."""
        roll = self._throw(dice, why, None, automatic=True)
        self._log("roll", f"Secret roll for {why}", str(roll), "", "gm")
        return roll.total

    def pick(self, options: Sequence[T], why: str, by: Roller | None = None, *, automatic: bool = False) -> T:
        """One of `options` by a die with that many sides."""
        if len(options) == 1:
            return options[0]
        hint = ", ".join(f"{face} {option}" for face, option in enumerate(options, 1)) if self.table.is_played else ""
        return options[self.roll(_die(len(options)), why, by, hint=hint, automatic=automatic) - 1]

    def chance(self, percent: int, why: str, by: Roller | None = None, *, automatic: bool = False) -> bool:
        """Whether d100 comes up at or under `percent`."""
        why = f"{why} on 1–{percent}" if self.keeps_log else why
        return self.roll(D100, why, by, hint="00 is 100", automatic=automatic) <= percent

    def choose(self, options: Sequence[Named], why: str, by: Roller) -> Named:
        """The choice of `by` if they roll their own dice; otherwise the first option."""
        if len(options) > 1 and self.table.is_played:
            question, asked = self._put(by, why=why, options=list(options))
            answer = self.table.settle(question, options[0], asked).answer
            return next((option for option in options if option == answer), options[0])
        return options[0]

    def natural(self, check: Check, *faces: int) -> int | None:
        """Which of some faces a check's dice showed, if any. Behind a total, the table is asked if one is likely."""
        if (doubt := check.doubt) is None:
            return check.natural if check.natural in faces else None
        if doubt.shown is None and (likely := [face for face in faces if face in doubt.possible]):
            options = {natural(face): face for face in sorted([None, *likely], key=lambda each: each != doubt.implied)}
            why = f"whether {doubt.why} was a natural {' or '.join(map(str, likely))}"
            question, _ = self._put(doubt.by, why=why, options=list(options), faces=likely)
            doubt.shown = options[str(self.table.settle(question, question.options[0], True).answer)]
            doubt.possible -= set(likely)
        if doubt.shown is not None:
            check.natural = doubt.shown
        return doubt.shown if doubt.shown in faces else None

    def test(
        self,
        why: str,
        by: Roller | None,
        modifiers: Modifiers,
        dc: int,
        against: str = "DC",
        dice: Dice = D20,
        advantage: int = 0,
        take_ten: bool = False,
    ) -> Check:
        """The one check routine. A positive `advantage` keeps the better of two rolls, a negative the worse."""
        bonus = 0
        for amount, _ in modifiers:
            bonus += amount
        if take_ten:
            return Check(10, 10 + bonus, dc, None, modifiers, against)
        if self.skips_rolls and self._dice and dice is D20 and not advantage:
            face = self._dice.face(20)
            return Check(face, face + bonus, dc, None, modifiers, against)
        roll = self._throw_for_check(why, by, bonus, dc, against, dice, advantage)
        if roll.verdict is not None:
            return Check(0, dc if roll.verdict else dc - 2, dc, roll, modifiers, against)
        if roll.given is not None:
            doubt = Doubt(why, by, _possible(dice, roll.given, modifiers), roll.pips)
            ordinary = min(max(roll.pips, dice.count + 1), dice.count * dice.sides - 1)
            return Check(ordinary, roll.given, dc, roll, modifiers, against, doubt)
        return Check(roll.pips, roll.total + bonus, dc, roll, modifiers, against)

    def _throw_for_check(
        self, why: str, by: Roller | None, bonus: int, dc: int, against: str, dice: Dice, advantage: int
    ) -> Roll:
        """The roll that counts."""
        hint = ""
        if self.table.is_played:
            hint = f"then {signed(bonus)}" + (f" against {against} {dc}" if against else "")
            if isinstance(by, Who):
                self._last_to_check[by.ship] = by.crew
        roll = self._throw(
            dice, why, by, hint, takes_verdict=bool(against), bonus=bonus, dc=dc if against == "DC" else None
        )
        if advantage and roll.verdict is None:
            second = self._throw(dice, f"{why}, second roll", by, hint, bonus=bonus)
            rolls = sorted([roll, second], key=lambda each: each.pips)
            dropped, roll = rolls if advantage > 0 else rolls[::-1]
            if self.keeps_log:
                self._untold.append((f"drops the {'worse' if advantage > 0 else 'better'} roll", dropped))
        return roll

    def tell(
        self,
        kind: str,
        headline: str,
        working: object = "",
        outcome: str = "",
        audience: Audience = "everyone",
        **facts: Any,
    ) -> None:
        """Add a line to the log, with every roll made since the last line. `facts` are an `Event`'s fields."""
        parts = [
            f"{why}: {', '.join(str(roll) for _, roll in run)}" for why, run in groupby(self._untold, itemgetter(0))
        ]
        self._untold.clear()
        shown = " · ".join(filter(None, [*parts, str(working)]))
        if isinstance(working, Check):
            judged = {"dc": working.dc, "succeeded": bool(working)} if working.against else {}
            facts = {"total": working.total, **judged, **facts}
        self._log(kind, str(headline), shown, outcome or _OUTCOMES[facts.get("succeeded")], audience, **facts)

    def _log(self, kind: str, headline: str, working: str, outcome: str, audience: Audience, **facts: Any) -> None:
        follows = any(audience == "gm" or each.audience != "gm" for each in self.events[self._action_began :])
        self.events.append(Event(kind, headline, working, outcome, *self.now(), audience, follows=follows, **facts))

    def begin_action(self) -> None:
        """The lines from here on are not caused by those before. A command is one action unless it says this."""
        self._action_began = len(self.events)
        self._last_to_check.clear()

    def finish(self) -> list[Event]:
        """The log, with any roll that no line has shown yet."""
        if self._untold:
            self.tell("roll", "No further effect", audience="gm")
        return self.events

    def now(self) -> tuple[int, Phase]:
        """The round and phase that events are dated with."""
        return 0, "prep"

    def _put(self, by: Roller | None, **asking: Any) -> tuple[Question, bool]:
        """A question that says whose it is, and whether their dice are real."""
        if by is None:
            return Question(who="The GM", **asking), self.table.is_asked(None)
        ship, crew = (by.ship, by.crew) if isinstance(by, Who) else (by.name, self._last_to_check.get(by.name, ""))
        return Question(who=by.name, ship=ship, crew=crew, **asking), self.table.is_asked(by.side, ship, crew)

    def _throw(
        self,
        dice: Dice,
        why: str,
        by: Roller | None,
        hint: str = "",
        lowest_face: int = 1,
        *,
        automatic: bool = False,
        takes_verdict: bool = False,
        bonus: int | None = None,
        dc: int | None = None,
    ) -> Roll:
        # Drawn even when an answer replaces it, so that the rolls after it stay put.
        faces = [self._dice.face(dice.sides) for _ in range(dice.count)] if self._dice else dice.throw(self.rng)
        typed = False
        if faces:
            self.has_rolled = True
        if self.table.is_played and dice.count:
            question, asked = self._put(
                by,
                why=why,
                dice=dice,
                hint=hint,
                lowest_face=lowest_face,
                takes_verdict=takes_verdict,
                bonus=bonus,
                dc=dc,
            )
            settled = self.table.settle(question, faces, asked and not automatic)
            if isinstance(settled.answer, int):
                return Roll(dice, settled.answer, [], typed=True)
            if isinstance(settled.answer, str) and settled.answer.endswith(TOTAL):
                total = int(settled.answer.removesuffix(TOTAL))
                return Roll(dice, (total - (bonus or 0)) // dice.multiplier - dice.bonus, [], typed=True, given=total)
            if isinstance(settled.answer, str):
                return Roll(dice, 0, [], typed=True, verdict=settled.answer == "pass")
            faces, typed = settled.answer or faces, settled.typed
        if lowest_face > 1:
            faces = list(map(max, faces, repeat(lowest_face)))
        return Roll(dice, sum(faces), faces, typed)


def _possible(dice: Dice, total: int, modifiers: Modifiers) -> set[int]:
    """What dice may have shown, for a player who counted their skill and may have missed any other modifier.

    A total beyond what that allows may come from the highest roll, or the lowest.
    """
    skill = sum(amount for amount, why in modifiers if not why)
    others = [amount for amount, why in modifiers if why]
    ends = (total - skill - sum(pick(0, each) for each in others) for pick in (max, min))
    low, high = (min(max(end, dice.count), dice.count * dice.sides) for end in ends)
    return set(range(low, high + 1))
