import pytest
from playwright.sync_api import expect

import hazwidgets as hw
from hazwidgets.picture.geometry import centre
from tests.crowd import crowd
from tests.kit import advance, duel

# How much is drawn round a point of the map, on the pieces' canvas if that shows and on the stage over it.
INK = """([x, y]) => {
    const [left, top, right] = document.querySelector("[data-view]").dataset.view.split(" ").map(Number);
    const shown = [[...document.querySelectorAll("canvas.hw-layer")].at(-1), document.querySelector(".hw-overlay")];
    return shown.filter(each => each.style.opacity !== "0").reduce((sum, canvas) => {
        const scale = canvas.width / (right - left);
        const box = [x - left - 0.4, y - top - 0.4, 0.8, 0.8].map(each => each * scale);
        const {data} = canvas.getContext("2d").getImageData(...box);
        return sum + data.filter((value, at) => at % 4 === 3 && value > 150).length / (data.length / 4);
    }, 0);
}"""


def ships_at(page, *spots):
    return [page.page.evaluate(INK, centre(at)) > 0.7 for at in spots]


def fly(gm):
    gm.select_ship("Hero")
    gm.click_hex((10, 12))
    gm.click("Fly this route")


def test_a_ship_slides_and_is_in_one_place_at_a_time_until_an_undo_cuts_it(play):
    gm = play(duel(phase="helm", at=(10, 18), foe_at=(20, 5)))
    route = (10, 18), (10, 15), (10, 12)
    gm.stop_clock()
    fly(gm)
    gm.tick(0)
    assert ships_at(gm, *route) == [True, False, False]
    gm.tick(565)
    assert ships_at(gm, *route) == [False, True, False]
    gm.click("Undo")
    expect(gm.playing).to_have_count(0)
    gm.until(lambda: ships_at(gm, *route) == [True, False, False])

    gm.click("Redo")
    expect(gm.playing).to_have_count(1)
    gm.tick(5000)
    expect(gm.playing).to_have_count(0)
    assert ships_at(gm, *route) == [False, False, True]

    gm.page.emulate_media(reduced_motion="reduce")
    gm.click("Undo")
    fly(gm)
    gm.until(lambda: ships_at(gm, *route) == [False, False, True])
    assert gm.playing.count() == 0


@pytest.mark.thorough
def test_the_tv_cuts_nothing_off_with_three_party_ships_and_long_names(play):
    fight = crowd()
    for name in ("Mule", "Kestrel"):
        fight.edit_ship(name, side="party", name=f"The Unreasonably Long and Wandering Name of {name}")
    for words in ("Get every last one of the pilgrims to the gate", "Keep half of your hull", "Be gone by round 9"):
        fight.add_beat(hw.beats.Round(round=9), objective=words)
    advance(fight, "helm")
    gm = play(fight)
    tv = gm.open_screen()
    cut = "[...document.querySelectorAll('[data-fit]')].some(box => box.scrollHeight > box.clientHeight + 1)"
    for width, height in ((1920, 1080), (1280, 720)):
        tv.page.set_viewport_size({"width": width, "height": height})
        expect(tv.card("Wasp 3")).to_be_in_viewport(ratio=0.99)
        tv.until(lambda: not tv.page.evaluate(cut))
        tv.screenshot(f"screen-crowded-{width}")
    expect(tv.card("Waiting for")).to_contain_text("more")
    assert tv.faults == []


NAMES = """() => {
    const write = CanvasRenderingContext2D.prototype.fillText;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...more) {
        if (this.canvas.matches(".hw-overlay")) window.names[text] = this.globalAlpha;
        return write.call(this, text, ...more);
    };
}"""


@pytest.mark.thorough
def test_a_name_gives_way_to_a_ship_that_slides_over_it(play):
    gm = play(duel(phase="helm", at=(10, 18), foe_at=(11, 15)))
    gm.page.evaluate(NAMES)
    gm.stop_clock()
    gm.page.evaluate("window.names = {}")
    fly(gm)
    seen = []
    for _ in range(20):
        gm.page.evaluate("window.names = {}")
        gm.tick(50)
        seen.append(gm.page.evaluate("names"))
    assert seen[0] == {"Hero": 1, "Foe": 1} == seen[-1]
    assert any(len(each) < 2 for each in seen)
