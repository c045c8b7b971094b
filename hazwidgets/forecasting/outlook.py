"""What a forecast says."""

import math
import re
from array import array
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from itertools import accumulate, compress, islice, starmap
from typing import Any, Literal, get_args

from hazwidgets.autopilot.controls import Given
from hazwidgets.autopilot.navigator import Navigator
from hazwidgets.encounter import Encounter, encounter_of, journal_of
from hazwidgets.encounter.records import Record
from hazwidgets.errors import RuleError
from hazwidgets.files.saves import Saved
from hazwidgets.forecasting import caveats, cues, margins
from hazwidgets.forecasting.charts import AMBER, GREEN, GREY, RED, Bar, BarChart, share
from hazwidgets.forecasting.run import BEATS, CRISES, ENEMY_FIRE, Run, Terms
from hazwidgets.forecasting.tally import ENDINGS, Tally
from hazwidgets.picture.drawing import SIDE_COLORS
from hazwidgets.picture.markup import environment
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.base.names import match, sentence
from hazwidgets.rules.mechanics.beat import Beat
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.state import State

_PLAIN_ENDINGS = {
    "won": ("The party {}", GREEN),
    "lost": ("The party is out", RED),
    "drawn": ("Both sides fall", AMBER),
    "unfinished": ("Unfinished", GREY),
}
ChartName = Literal["endings", "rounds", "hull lost", "damage", "ships", "beats"]


@dataclass(frozen=True, slots=True)
class ShipOutlook:
    """One ship's mean losses, and the shares of fights that it ends disabled, destroyed, lost or unmanned.

    A ship that is disabled and then falls off the map counts as both disabled and lost. One is unmanned if it could
    fight on but for having nobody left to act.
    """

    side: str
    hull: int
    mean_hull_lost: float
    disabled: float
    destroyed: float
    lost: float
    unmanned: float
    mean_crew_wounds: float
    mean_crew_down: float
    mean_crew_irradiated: float


@dataclass(frozen=True, slots=True, repr=False)
class Outlook:
    """Many fights summed up. Shares are fractions of `runs`, and `margin` is the win chance's at 95%."""

    runs: int
    party_wins: float
    margin: float
    party_loses: float
    both_fall: float
    """Fights in which each side is out by the end of the same round, which are neither won nor lost."""
    unfinished: float
    mean_rounds: float
    usual_rounds: tuple[int, int]
    """The middle half of the fights."""
    hull_lost: Mapping[int, float]
    """The share of fights in which the party loses each amount of hull."""
    ships: Mapping[str, ShipOutlook]
    damage_by_source: Mapping[str, float]
    """The party's mean damage, to shields and hull, most first."""
    danger: Mapping[Hex, float]
    """The same by the hex in which it is taken."""
    book_rating: str
    assumed: str
    left_out: tuple[str, ...]
    worst_run: int
    _terms: Terms = field(compare=False)
    _each: "array[int]" = field(compare=False)
    """`Tally.each` itself, so that no estimate copies it. It may since have grown beyond these `runs`."""
    without_hazards: "Outlook | None" = None
    doubts: tuple[str, ...] = ()
    """Why the figures may be of another fight than was meant, such as an enemy that is not on the map."""
    victory: str = "wins"
    """What `party_wins` counts: the party "wins", "escapes", "gets across", or with no enemy "survives"."""
    endings: Mapping[str, float] = field(default_factory=dict)
    """The share of fights that end each way, most first: by the deciding beat's objective or name, if one decides."""
    beats: Mapping[str, float] = field(default_factory=dict)
    """The share of fights in which each beat fires, but for those that have fired already or never do in a forecast."""
    unjudged: Mapping[str, str] = field(default_factory=dict)
    """The beats that a forecast cannot speak for, and why."""
    flown: Mapping[Hex, float] = field(default_factory=dict)
    """How many times a fight the party's ships enter each hex, or stay in it for a turn, on average."""
    _deciders: tuple[str, ...] = field(default=(), compare=False)
    """What `endings` calls each beat, if any can decide the fight."""
    _ending_bars: tuple[Bar, ...] = field(default=(), compare=False)
    _beat_bars: tuple[Bar, ...] = field(default=(), compare=False)

    @property
    def hazard_share(self) -> float:
        """The share of the party's damage that hazards deal."""
        others = ENEMY_FIRE, CRISES, BEATS
        by_hazards = sum(points for name, points in self.damage_by_source.items() if name not in others)
        return by_hazards and by_hazards / sum(self.damage_by_source.values())

    def replay(self, run: int | None = None) -> Encounter:
        """One of its fights, the party's worst unless numbered, played through a live encounter. Undo steps back."""
        if run is not None and not 0 <= run < self.runs:
            raise RuleError(f"Its fights are numbered 0 to {self.runs - 1}.")
        index, steps = self.worst_run if run is None else run, list[Given]()
        navigator = Navigator(State.model_validate_json(self._terms.snapshot))
        Run(self._terms, index, navigator, steps).played()
        fight = encounter_of(Saved(state=self._terms.start(index)))
        for given in steps:
            journal_of(fight).run("together", steps=[{"name": name, "arguments": how} for name, how in given])
        return fight

    def _rows(self) -> Iterator[tuple[Any, ...]]:
        return islice(zip(*[iter(self._each)] * (3 + len(self.ships)), strict=True), self.runs)

    def records(self) -> list[Record]:
        """A flat dict for each fight, which pandas or polars takes as it is. `replay` takes its `run`."""
        ours = [ship.side == "party" for ship in self.ships.values()]
        rows = sorted(self._rows())
        columns = [f"{name} hull lost" for name in self.ships]
        return [
            {
                "run": run,
                "won": ENDINGS[way % len(ENDINGS)] == "won",
                "ending": ENDINGS[way % len(ENDINGS)],
                **({"decided_by": (None, *self._deciders)[way // len(ENDINGS)]} if self._deciders else {}),
                "rounds": rounds,
                "party_hull_lost": sum(compress(hulls, ours)),
                **dict(zip(columns, hulls, strict=True)),
            }
            for run, way, rounds, *hulls in rows
        ]

    def chart(self, name: ChartName) -> BarChart:
        """One chart, which shows itself: "endings", "rounds", "hull lost", "damage" by source, "ships" or "beats"."""
        match match(name, get_args(ChartName), "chart"):
            case "beats":
                return BarChart("How often each beat fires", self._beat_bars, 1)
            case "endings" if self._deciders:
                return BarChart("How the fights end", self._ending_bars, 1)
            case "endings":
                won = share(f"The party {self.victory}", self.party_wins, GREY if self.doubts else GREEN)
                others = share("Both sides fall", self.both_fall, AMBER), share("Unfinished", self.unfinished, GREY)
                return BarChart("How the fights end", (won, share("It loses", self.party_loses, RED), *others), 1)
            case "rounds":
                counts = Counter(rounds for _, _, rounds, *_ in self._rows())
                lengths = range(min(counts), max(counts) + 1)
                return BarChart("Rounds that a fight takes", tuple(share(n, counts[n] / self.runs) for n in lengths))
            case "hull lost":
                *bands, (whole, disabled) = self._bars()
                last = share(f"{whole}, disabled", disabled, RED)
                return BarChart("Hull the party loses", (*(share(*band) for band in bands), last))
            case "damage":
                total = sum(self.damage_by_source.values()) or 1
                sources = (
                    share(source, points / total, RED if source == ENEMY_FIRE else AMBER)
                    for source, points in self.damage_by_source.items()
                )
                return BarChart("Damage to the party, by source", tuple(sources), 1)
            case _:
                return BarChart("Hull lost, on average", tuple(starmap(_ship_bar, self.ships.items())), 1)

    def to_dict(self) -> dict[str, Any]:
        """Its figures as JSON can hold them."""
        data = asdict(replace(self, without_hazards=None))
        data = {name: value for name, value in data.items() if not name.startswith("_")}
        calm = self.without_hazards and self.without_hazards.to_dict()
        maps = {name: {hexes.label(at): heat for at, heat in data[name].items()} for name in ("danger", "flown")}
        return {**data, "hazard_share": self.hazard_share, **maps, "without_hazards": calm}

    def _render(self, template: str) -> str:
        return environment("hazwidgets.forecasting").get_template(template).render(outlook=self)

    def _repr_html_(self) -> str:
        return self._render("outlook_alone.html")

    def __repr__(self) -> str:
        return self._render("outlook.txt").strip()

    def _bars(self, count: int = 11) -> list[tuple[str, float]]:
        """The party's hull loss in equal bands, and last the share of fights in which it loses all."""
        whole = max(1, sum(ship.hull for ship in self.ships.values() if ship.side == "party"))
        width = math.ceil(whole / count)
        bands = [(low, min(low + width, whole) - 1) for low in range(0, whole, width)] + [(whole, whole)]
        return [
            (
                f"{low}–{high}" if high > low else str(low),
                sum(s for lost, s in self.hull_lost.items() if low <= lost <= high),
            )
            for low, high in bands
        ]


def _ship_bar(name: str, ship: ShipOutlook) -> Bar:
    lost = ship.mean_hull_lost
    return Bar(name, lost / max(1, ship.hull), f"{lost:.0f} of {ship.hull}", SIDE_COLORS[ship.side])


def _quantile(counts: Counter[int], part: float) -> int:
    values = sorted(counts)
    running = accumulate(counts[value] for value in values)
    return next(value for value, upto in zip(values, running, strict=True) if upto >= part * counts.total())


def _deciders(state: State) -> tuple[str, ...]:
    """Two beats with one objective go by their names."""
    aims = Counter(beat.objective for beat in state.beats if beat.result)
    return tuple((aims[beat.objective] == 1 and beat.objective) or beat.name for beat in state.beats if aims)


def _titled(beat: Beat) -> str:
    """A beat in a few words: the GM's name for it, or its objective, or its trigger."""
    if not re.fullmatch(r"Beat [\d ]+", beat.name) and not beat.objective.startswith(beat.name):
        return beat.name
    return beat.objective if beat.objective and beat.result != "lost" else sentence(str(beat.when))


def summed_up(tally: Tally, terms: Terms, state: State, without_hazards: Outlook | None = None) -> Outlook:
    """The outlook after some runs."""
    runs, wins = tally.runs, tally.endings["won"] / tally.runs
    figures = ("hull", "disabled", "destroyed", "lost", "unmanned", "wounds", "down", "irradiated")
    victory, deciders, endings, bars = caveats.victory(state, terms), _deciders(state), Counter[str](), []
    for way, count in sorted(tally.ways.items(), key=lambda pair: (pair[0] % len(ENDINGS), -pair[1], pair[0])):
        place, ending = divmod(way, len(ENDINGS))
        name, color = _PLAIN_ENDINGS[ENDINGS[ending]]
        name = words = name.format(victory)
        if place and deciders:
            beat, name = state.beats[place - 1], deciders[place - 1]
            words = f"{sentence(ENDINGS[ending])}: {_titled(beat)}"
        endings[name] += count
        bars.append(share(words, count / runs, color))
    coming = {beat.name for beat in cues.still_to_come(Battle(state))[0]}
    judged = [beat for beat in state.beats if beat.name in coming]
    return Outlook(
        runs=runs,
        party_wins=wins,
        margin=margins.of_share(wins, runs),
        party_loses=tally.endings["lost"] / runs,
        both_fall=tally.endings["drawn"] / runs,
        unfinished=tally.endings["unfinished"] / runs,
        mean_rounds=sum(rounds * count for rounds, count in tally.rounds.items()) / runs,
        usual_rounds=(_quantile(tally.rounds, 0.25), _quantile(tally.rounds, 0.75)),
        hull_lost={lost: count / runs for lost, count in sorted(tally.party_hull_lost.items())},
        ships={
            ship.name: ShipOutlook(
                ship.side, max(0, ship.hull), *(tally.ships[ship.name, each] / runs for each in figures)
            )
            for ship in state.ships
        },
        damage_by_source={
            name: points / runs
            for name, points in sorted(tally.by_source.items(), key=lambda pair: (-pair[1], pair[0]))
        },
        danger={at: points / runs for at, points in sorted(tally.by_hex.items())},
        book_rating=caveats.book_rating(state),
        assumed=caveats.assumed(state, terms),
        left_out=tuple(caveats.left_out(state, terms.skill)),
        worst_run=-tally.worst[-1],
        _terms=terms,
        _each=tally.each,
        without_hazards=without_hazards,
        doubts=tuple(caveats.doubts(state, terms)),
        victory=victory,
        endings={name: count / runs for name, count in endings.most_common()},
        beats={beat.name: tally.fired[beat.name] / runs for beat in judged},
        unjudged=cues.unjudged(state),
        flown={at: count / runs for at, count in sorted(tally.flown.items())},
        _deciders=deciders,
        _ending_bars=tuple(bars),
        _beat_bars=tuple(share(_titled(beat), tally.fired[beat.name] / runs) for beat in judged),
    )
