import os
import re
import signal

from playwright.sync_api import expect

import hazwidgets as hw

NASTY = "<img src=x onerror=\"document.title='owned'\"> $5 and $6"


def test_a_fight_resumes_after_a_refresh_a_killed_kernel_and_a_killed_server(serve, new_gm):
    server = serve()
    gm = new_gm().open(server.url)
    gm.click("Start the fight →", "End engineering phase →", "End helm phase →", "End gunnery phase →")
    gm.fill("Real dice", "party")
    gm.click("End engineering phase →")
    question = gm.card("Your dice").inner_text()
    gm.page.reload()
    assert gm.wait_for_map().card("Your dice").inner_text() == question

    for kernel in server.kernels():
        os.kill(kernel, signal.SIGKILL)
    gm.page.reload()
    assert gm.wait_for_map().card("Your dice").inner_text() == question

    server.kill()
    gm = new_gm().open(serve().url)
    assert gm.card("Your dice").inner_text() == question
    gm.type_roll(17)
    expect(gm.log).to_contain_text(re.compile(r"Long Odds: helm order · d20 \(17, typed\).*Round 2: helm", re.S))


def test_a_kernel_that_stops_answering_is_reported_until_it_answers(play):
    gm = play()
    (kernel,) = gm.server.kernels()
    banner = "getComputedStyle(document.querySelector('.hw-briefing'), '::after').content"
    os.kill(kernel, signal.SIGSTOP)
    try:
        gm.button("Start the fight →").click()
        assert gm.page.evaluate(banner) == "none"
        gm.until(lambda: "The app is not answering" in gm.page.evaluate(banner))
    finally:
        os.kill(kernel, signal.SIGCONT)
    expect(gm.button("End engineering phase →")).to_be_visible()
    expect(gm.page.locator("[data-stalled]")).to_have_count(0)


def test_two_tabs_and_a_new_encounter_discard_nothing(play, new_gm):
    first = play(hw.Encounter("Shared"))
    first.click("Start the fight →")
    second = new_gm().open(first.server.url)
    expect(second.page.get_by_role("status")).to_contain_text("as you last played it")
    second.click("End engineering phase →", "End helm phase →")
    first.click("End engineering phase →")
    expect(first.page.get_by_role("status")).to_contain_text("Another tab has also changed this encounter")
    second.page.reload()
    expect(second.wait_for_map().button("End gunnery phase →")).to_be_visible()
    first.click("New", "A blank map", "Open")
    expect(first.page.locator("dialog .hw-item")).to_have_text(
        [re.compile(text, re.S) for text in ("New encounter", "Shared.*round 1, helm", "Shared.*round 1, gunnery")]
    )
    first.screenshot("recent")
    first.click(re.compile("round 1, helm"))
    expect(first.button("End helm phase →")).to_be_visible()


def test_an_unwritable_disk_and_oversized_input_say_so_and_names_stay_text(play, tmp_path):
    (tmp_path / "home").write_text("a file where the data folder should be")
    fight = hw.example(seed=1)
    fight.edit(title=NASTY, briefing=NASTY)
    fight.edit_ship("Long Odds", name=NASTY)
    fight.edit_hazard("Asteroid", name=NASTY)
    gm = play(fight)
    expect(gm.card("Ships")).to_contain_text(NASTY)
    gm.click("Start the fight →", "End engineering phase →")
    expect(gm.page.locator(".hw-failing")).to_contain_text("Autosave is failing: Not a directory.")
    expect(gm.log).to_contain_text(f"{NASTY}: helm order")
    gm.screenshot("not-saved")
    assert hw.Encounter.load(gm.download("Download", tmp_path)).phase == "helm"
    assert gm.page.title() != "owned"

    (tmp_path / "big.json").write_bytes(b" " * 12 * 2**20)
    gm.click("Open")
    gm.upload("Choose a file", tmp_path / "big.json")
    expect(gm.alert).to_contain_text("larger than the limit of 8 MB")
    gm.click("Close", "Prepare", "Paste stat block")
    gm.field("Stat block").evaluate("box => { box.style.display = 'none'; box.value = 'x'.repeat(12 * 2 ** 20) }")
    gm.click("Read it")
    expect(gm.alert).to_contain_text("larger than the limit of 8 MB")
