"""The triangle and the plane of logits, used as a student would."""

from playwright.sync_api import expect


def test_the_triangle_takes_a_click_and_the_choice_follows_to_compare(atlas):
    atlas.open("?objective=focal")
    atlas.press("softmax")
    atlas.click("contour", (0.6, 0.2))
    assert abs(float(atlas.box("a1").input_value()) - 0.7) < 0.01
    expect(atlas.slot("probe-A")).to_contain_text("hit")
    atlas.drag("gamma", 0)
    expect(atlas.slot("probe-B")).to_contain_text("0.91629")
    atlas.follow("Compare")
    expect(atlas.slot("outcome-8")).to_contain_text("independent outputs")
    atlas.press("logits")
    atlas.type("step", "2000")
    expect(atlas.slot("outcome-5")).to_have_text("Hit after 58 steps")
