import pytest
from playwright.sync_api import expect

import honeygrid as hg
from tests.browser.playing import accessibility_faults, scrolls_sideways, stored_state

GRID = "/experiments?seeds=20&steps=600&epsilon=0.1,0.5,0.9&alpha=0.2,1"


def finished(page):
    expect(page.locator("#status")).to_contain_text("Click a result")
    expect(page.locator("[data-figure=reward] .js-line").first).to_be_attached()


def click_on(page, shape, across=0.5, down=0.5):
    """Plotly listens on a pane above its shapes."""
    shape.scroll_into_view_if_needed()
    box = shape.bounding_box()
    point = box["x"] + across * box["width"], box["y"] + down * box["height"]
    page.mouse.move(*point)
    expect(page.locator(".hovertext")).to_be_attached()
    page.mouse.click(*point)


def test_a_bar_of_the_die_trap_opens_a_bear_that_settled_for_the_die(page):
    page.goto("/experiments")
    page.get_by_role("button", name="The die trap").click()
    finished(page)
    click_on(page, page.locator("[data-figure=ends] .bars").nth(1).locator(".point path").first)
    page.get_by_role("button", name="The die: seed").click()
    state = stored_state(page)
    run = hg.Run(seed=state["seed"], epsilon=0.05)
    run.train(2000)
    assert state["q"] == run.q.tolist()
    assert "ends at the die" in hg.judge("bear", run.q).route_text


def test_a_link_gives_a_heat_map_to_click_and_files_to_save(page):
    page.goto(GRID)
    finished(page)
    click_on(page, page.locator("[data-figure=heat] .hm image"), across=0.75, down=0.15)
    expect(page.locator("#seed-title")).to_have_text("ε = 0.9, α = 1")
    page.keyboard.press("Escape")
    for name, start in (("PNG", b"\x89PNG"), ("SVG", b"<svg")):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).first.click()
        assert download.value.path().read_bytes().startswith(start)
    page.get_by_role("button", name="CSV").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="A row per seed").click()
    assert len(download.value.path().read_text(encoding="utf-8").splitlines()) == 1 + 6 * 20
    page.get_by_role("button", name="Link").click()
    expect(page.locator("#link-dialog input")).to_have_value(page.url)


def test_it_starts_from_a_run_and_keeps_names_as_text(page):
    label = "<a href='x'>α</a>"
    world = hg.World(grid="S . G", tiles={"G": {"reward": 1, "label": label}})
    order = {"world_toml": world.to_toml(), "settings": {"algorithm": "sarsa", "alpha": 0.25}}
    run_id = page.request.post("/api/runs", data=order).json()["id"]
    page.add_init_script("localStorage['honeygrid.notation'] = JSON.stringify({symbol: 'η'})")
    page.goto(f"/experiments?run={run_id}")
    expect(page.locator("#fixed-words")).to_contain_text("η = 0.25, γ = 0.9, SARSA")
    page.get_by_role("combobox", name="Vary", exact=True).select_option("alpha")
    page.get_by_label("Values of").fill("0,1; 0,5")
    page.get_by_role("button", name="Run the experiment").click()
    finished(page)
    ends = page.locator("[data-figure=ends]")
    expect(ends.locator(".legendtext").first).to_have_text(label)
    expect(ends.locator(".ytick")).to_have_text(["η = 0.1", "η = 0.5"])
    assert "algorithm=sarsa" in page.url


def test_a_long_job_shows_partial_results_and_can_be_cancelled(page):
    page.goto("/experiments")
    page.get_by_label("Steps each").fill("10,000,000")
    page.get_by_role("button", name="Run the experiment").click()
    expect(page.locator("#error")).to_contain_text("the limit here is")
    page.get_by_label("Steps each").fill("1 000 000")
    page.get_by_role("button", name="Run the experiment").click()
    expect(page.locator("#overview tbody tr")).to_have_count(5)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#status")).to_contain_text("Cancelled after")


def test_a_lost_job_is_started_again(page):
    page.route(
        "**/api/experiments/*",
        lambda route: route.continue_(url=route.request.url.replace("?", "-lost?")),
        times=1,
    )
    page.goto(GRID)
    finished(page)


@pytest.mark.parametrize(("width", "scheme"), [(1366, "light"), (390, "dark")])
def test_it_is_accessible(new_page, width, scheme):
    page = new_page(width, 800, color_scheme=scheme)
    page.goto("/experiments")
    page.get_by_text("Other settings").click()
    assert accessibility_faults(page) == []
    page.goto(GRID)
    finished(page)
    assert accessibility_faults(page) == []
    assert not scrolls_sideways(page)
