"""Jupyter widgets with which a game master prepares and runs starship encounters full of hazards."""

from hazwidgets import hazards
from hazwidgets.encounter import Encounter
from hazwidgets.errors import FileError, HazwidgetsError, RuleError
from hazwidgets.rules.dice import Dice
from hazwidgets.rules.house_rules import HouseRules
from hazwidgets.rules.interior.crisis_table import roll_crisis
from hazwidgets.rules.planets.world import Planet, generate_planet
from hazwidgets.rules.ships.crew import CrewMember
from hazwidgets.rules.ships.ship import Ship
from hazwidgets.rules.ships.weapons import Weapon, weapon

__all__ = [
    "CrewMember",
    "Dice",
    "Encounter",
    "FileError",
    "HazwidgetsError",
    "HouseRules",
    "Planet",
    "RuleError",
    "Ship",
    "Weapon",
    "generate_planet",
    "hazards",
    "roll_crisis",
    "weapon",
]
