"""Q*, the verdicts, the test and the planner on the play page."""

from playwright.sync_api import expect

from tests.browser.playing import (
    at_step,
    click,
    part,
    point,
    press,
    stored_state,
    type_exactly,
    values,
    visit,
)


def test_q_star_is_hidden_until_asked_for_and_follows_gamma(page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    visit(page)
    press(page, "ArrowUp", "ArrowUp", "ArrowUp")
    expect(part(page, "route")).to_have_text("The bear's best route ends at the die.")
    assert not any("verdict" in url or "solution" in url for url in requests)
    click(page, "Optimal Q*")
    expect(values(page, 2, 0)).to_have_text(["6.56", "6.56", "5.31", "5.90"])
    expect(part(page, "route")).to_contain_text("the die, worth 3.15; the honey is worth 6.56")
    expect(part(page, "policy-verdict")).not_to_have_class("passed")
    page.get_by_text("More settings").click()
    type_exactly(page, "gamma", 0.5)
    expect(values(page, 2, 0).first).to_have_text("1.75")
    expect(part(page, "policy-verdict")).to_have_class("passed")
    expect(part(page, "values-verdict")).not_to_have_class("passed")


def test_the_error_view_and_its_charts(page):
    visit(page)
    click(page, "Error")
    expect(values(page, 1, 3)).to_have_text(["10.0", "8.10", "8.10", "10.0"])
    click(page, "Train", "1,000,000 steps")
    chart = part(page, "value-chart").get_by_role("img")
    expect(chart).to_have_accessible_name(
        "The greedy policy is worth 6.56; the best is worth 6.56."
    )
    assert chart.locator(".line").get_attribute("d").count("L") > 20


def test_a_world_without_a_finite_answer_says_so(page):
    visit(page, "/?world=teleports&gamma=1")
    click(page, "Optimal Q*")
    expect(part(page, "route")).to_contain_text("γ = 1")
    expect(part(page, "board").locator(".value")).to_have_count(0)


def test_testing_the_bear_leaves_the_run_alone(page):
    visit(page)
    click(page, "Train", "1,000,000 steps")
    at_step(page, 1_000_000)
    before = stored_state(page)
    click(page, "Test the bear")
    expect(part(page, "trial")).to_contain_text("100 ended at the honey")
    assert stored_state(page) == before


def test_stepping_through_value_iteration_with_its_sums(page):
    visit(page)
    page.get_by_role("button", name="World:").click()
    page.get_by_role("link", name="Berkeley book grid").click()
    expect(part(page, "world-name")).to_have_text("Berkeley book grid")
    click(page, "Plan", "Next sweep →", "Next sweep →")
    expect(values(page, 0, 2).nth(1)).to_have_text("0.72")
    page.mouse.click(*point(page, 0, 2.35))
    expect(part(page, "bellman").locator("tbody tr")).to_have_count(4)
    expect(part(page, "bellman")).to_contain_text("0.8 × (0 + 0.9 × 1)")
    press(page, "ArrowLeft")
    expect(values(page, 0, 2).nth(1)).to_have_text("0.00")
    page.get_by_label("Method").select_option("policy_evaluation")
    expect(part(page, "sweep")).to_have_value("0")
    click(page, "Run sweeps")
    expect(values(page, 1, 2).nth(1)).to_contain_text("−0.7")
