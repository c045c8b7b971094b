"""A Foundry starship of our own, in the shapes that the versions store."""

import json

QUADRANTS = ("forward", "port", "starboard", "aft")


def item(kind, name, **fields):
    return {"type": f"starship{kind}", "name": name, "system": fields}


def gun(name, formula, arc="forward", **fields):
    usual = {"weaponType": "direct", "range": "medium", "mount": {"mounted": True, "arc": arc}, "pcu": 10}
    return item("Weapon", name, **{**usual, "damage": {"parts": [{"formula": formula}]}, **fields})


def officer(count=1, **skills):
    return {"numberOfUses": count, "skills": {code: {"mod": mod, "ranks": n} for code, (mod, n) in skills.items()}}


def actor(*more, without=()):
    """Tier 9 and Large, with a pilot of 7 ranks, mk 6 armor and mk 3 countermeasures."""
    hull = {"hitpoints": {"base": 120, "increment": 20}, "damageThreshold": {"base": 5}}
    items = [
        item("Frame", "Heavy Freighter", size="large", maneuverability="average", **hull),
        item("Thruster", "Main drive", speed=8, pcu=70),
        item("Armor", "Mk 6 armor", armorBonus=6, targetLockPenalty=0, turnDistancePenalty=0),
        item("DefensiveCountermeasure", "Jammer", targetLockBonus=3, pcu=2),
        item("Shield", "Screens", shieldPoints=100, pcu=30),
        item("PowerCore", "Furnace", pcu=250),
        item("Computer", "Abacus", modifier=2, nodes=3, pcu=15),
        item("Sensor", "Spyglass", range="long", modifier=2),
        item("DriftEngine", "Ferry", pcu=75),
        item("ExpansionBay", "Greenhouse", pcu=4),
        gun("Harpoon", "(2d6)*10", "turret", special={"tractor": True, "line": False}),
        gun("Dart rack", "3d8", weaponType="tracking", range="long", speed=9, capacity={"max": 4, "value": 4}),
    ]
    crew = {"pilot": officer(pil=(15, 7)), "gunner": officer(2, gun=(12, 0)), "scienceOfficer": officer(com=(17, 9))}
    shields = dict(zip(QUADRANTS, (40, 20, 20, 20), strict=True))
    return {
        "name": "Patient Ox",
        "type": "starship",
        "system": {
            "details": {"tier": 9},
            "attributes": {"hp": {"value": 160}},
            "crew": {"useNPCCrew": True, "npcData": {"captain": officer(None), **crew}},
            "quadrants": {
                side: {"shields": {"value": points}, "ac": {"value": 10, "misc": 0}, "targetLock": {"misc": 0}}
                for side, points in shields.items()
            },
        },
        "items": [each for each in items if each["type"].removeprefix("starship") not in without] + list(more),
    }


def changed(path, value, document=None):
    """The actor with the field at a dotted path replaced."""
    document = place = document or actor()
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in parents:
        place = place[key]
    place[last] = value
    return document


def as_text(document):
    return json.dumps(document, indent=2, ensure_ascii=False)
