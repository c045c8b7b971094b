"""Steps 1 to 10: the GM prepares an escort."""

import re

from playwright.sync_api import expect

from tests.browser.week.material import CARRIER, CREW, FIGHTER, FIND, HAIL, SHIP, TITLE, export
from tests.browser.week.steps import step

GATE = (22, 11), (22, 13)


def prepare(gm, folder):
    refit(gm)
    place(gm)
    escort(gm)
    write(gm)
    weigh(gm)
    planet(gm)
    gm.click("Share", "Show outlines before a scan")
    pack = gm.download("GM's pack", folder).read_text("utf-8")
    assert not [words for words in (HAIL, FIND, "Hive Mother launches all its craft", "to flee") if words not in pack]
    step(10, gm)


def refit(gm):
    gm.click("Campaign")
    ship = gm.page.get_by_role("article", name=SHIP)
    expect(ship).to_contain_text("tier 6 · hull 50/65")
    step(1, gm)

    gm.drop(ship, export(7))
    expect(gm.field("Gains turret particle beam (8d6).")).to_be_checked()
    step(2, gm)
    gm.button("Refit").dblclick()
    gm.settle()
    expect(ship).to_contain_text("tier 7 · hull 50/65")
    expect(ship).to_contain_text(", ".join(CREW.values()))

    expect(ship).not_to_contain_text("Left to the GM")
    gm.click("Edit", within=gm.page.get_by_role("article", name=TITLE))
    gm.click("Play")
    gm.page.get_by_text("Weapons and crew").click()
    for words in ("Forward DV 8", "Light frag mines", "chief mate", "magic officer"):
        expect(gm.card("Selected ship")).to_contain_text(words)
    expect(gm.card("Selected ship")).not_to_contain_text("left to the GM", ignore_case=True)
    step(3, gm)


def paste(gm, block):
    gm.click("Paste stat block")
    gm.fill("Stat block", block)
    gm.click("Read it")
    expect(gm.page.locator("[data-id=left-to-gm]")).to_contain_text("Nothing is left to the GM")
    gm.click("Add as an enemy")


def pick(gm, hazard):
    gm.fill("Search hazards", hazard)
    gm.click(hazard)


def place(gm):
    gm.click("Prepare")
    paste(gm, CARRIER)
    gm.click_hex((17, 3))
    paste(gm, FIGHTER)
    gm.click("Put aboard Hive Mother")
    expect(gm.page.get_by_text("Click a hex to place")).to_have_count(0)
    gm.click("Duplicate", "Duplicate")
    expect(gm.card("Ships").get_by_text("aboard")).to_have_count(3)
    pick(gm, "Nebula")
    gm.drag((5, 2), (8, 2), (8, 3), (5, 3), (5, 4), (7, 4))
    pick(gm, "Asteroid")
    gm.drag((11, 1), (11, 3))
    gm.drag((11, 12), (11, 16))
    pick(gm, "Derelict")
    gm.click_hex((7, 7))
    expect(gm.page.locator(".hw-placed")).to_contain_text(re.compile("Nebula.*Asteroid · 8 hexes.*Derelict", re.S))
    step(4, gm)


def escort(gm):
    gm.click("Add ship")
    gm.fill("Tier", 2)
    gm.fill("Frame", "light freighter")
    gm.click("Add ally")
    gm.click_hex((2, 12))
    gm.click("Edit")
    gm.fill("Name", "Mule")
    gm.fill("Speed", 3)
    gm.click("Save", "Story")
    gm.fill("Orders for Mule", "go")
    gm.drag(*GATE)
    gm.click("Done", "Add an objective")
    gm.fill("Objective", "Get the Mule to the gate")
    gm.fill("Ship", "Mule")
    gm.fill("Its name on the map", "the gate")
    gm.click("Pick hexes…")
    gm.drag(*GATE)
    expect(gm.field("The party loses if Mule is out")).to_be_checked()
    step(5, gm)
    gm.button("Save").dblclick()
    expect(gm.card("Objectives")).to_contain_text("20 hexes to go")
    expect(gm.card("Story")).to_contain_text("When Mule is out, the party loses")
    for ship in ("Hive Mother", "Wasp", "Wasp 2", "Wasp 3"):
        gm.fill(f"Orders for {ship}", "attack")
        gm.fill(f"Target of {ship}", "Mule")


def write(gm):
    gm.click("Add a beat")
    gm.fill("Read aloud", HAIL)
    gm.click("Save", "Add a beat")
    gm.fill("When 1", "reaches")
    gm.fill("Ship", "Mule")
    gm.click("Pick hexes…")
    gm.drag((12, 1), (12, 16))
    gm.fill("Add what happens", "launch")
    gm.click("Save", "Add a beat")
    gm.fill("When 1", "hull_below")
    gm.fill("Ship", "Hive Mother")
    gm.fill("Add what happens", "order")
    gm.fill("Order", "flee")
    gm.click("Save")
    gm.click_hex((7, 7))
    gm.click("Add a note to Derelict")
    gm.fill("Note", FIND)
    gm.click("Save, and offer when scanned")
    for words in ("When round 1 starts", "Hive Mother launches all", "hull, Hive Mother is ordered to flee", FIND):
        expect(gm.card("Story")).to_contain_text(words)
    step(6, gm)
    gm.click("Prepare")
    expect(gm.field("Search hazards")).to_have_value("Derelict")


def wins(card):
    return int(re.search(r"(\d+)%", card.locator("[data-id=headline]").inner_text())[1])


def weigh(gm):
    card, answer = gm.card("Forecast"), gm.page.locator("dialog [data-id=answer]")
    gm.click("Tactics")
    gm.fill("Fights", 24)
    gm.click("Run the forecast")
    expect(card).to_contain_text("24 fights", timeout=120_000)
    expect(card).to_contain_text(re.compile("rounds.*Lost: Mule is out", re.S))
    assert wins(card) < 60
    step(7, gm)
    gm.click("What matters most", "Work it out")
    expect(answer).to_contain_text("Wasp", timeout=120_000)

    gm.click("Tune it")
    for label, value in {"Chance of winning": 70, "Least rounds": 5, "Most rounds": 6}.items():
        gm.fill(label, value)
    gm.click("Propose changes")
    expect(gm.button("Take these changes")).to_be_visible(timeout=400_000)
    assert 55 <= wins(answer) <= 85
    changes = answer.locator("li").all_inner_texts()
    step(8, gm)
    gm.click("Take these changes")
    expect(card).to_contain_text("Won: Get the Mule to the gate", timeout=120_000)
    gm.click("Play")
    expect(gm.log).to_contain_text(" ".join(changes))


def planet(gm):
    gm.click("Planet", "Roll a planet", "Landings by Starfinder's rules")
    for trait, value in {"Atmosphere": "thin", "Gravity": "high", "Weather": "active"}.items():
        gm.fill(trait, value)
    expect(gm.page.locator(".hw-whole")).to_contain_text(re.compile("Fortitude each hour.*fatigued.*Reflex", re.S))
    step(9, gm)
