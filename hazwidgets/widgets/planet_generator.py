"""The planet generator."""

from typing import Any

from hazwidgets.encounter import Encounter
from hazwidgets.picture.portrait import portrait
from hazwidgets.rules.planets.world import FACES, Planet
from hazwidgets.widgets import forms
from hazwidgets.widgets.panel import Panel
from hazwidgets.widgets.sheet import Gesture


class PlanetGenerator(Panel):
    """Rolls a world: lock, reroll or choose each of its traits."""

    template, css_class = "planet.html", "hw-panel hw-planet"

    def __init__(self, fight: Encounter | None = None) -> None:
        self._locked: set[str] = set()
        super().__init__(Encounter() if fight is None else fight)

    def context(self) -> dict[str, Any]:
        planet = self.state.planet
        traits = forms.controls(Planet, vars(planet), FACES) if planet else []
        return {"planet": planet, "portrait": portrait, "traits": traits, "locked": self._locked}

    def do_roll(self, gesture: Gesture) -> None:
        self.fight.roll_planet(
            keep=[trait for trait in FACES if trait != gesture.arg] if gesture.arg else sorted(self._locked)
        )

    def do_lock(self, gesture: Gesture) -> None:
        self._locked ^= {gesture.arg}

    def do_choose(self, gesture: Gesture) -> None:
        if self.state.planet:
            self.fight.edit_planet(
                **forms.altered(self.state.planet, forms.filled(Planet, gesture.form, ["name", *FACES]))
            )
