"""Nothing is lost: reloads, time travel, sharing, files and the visitor's own runs."""

from PIL import Image
from playwright.sync_api import expect

import honeygrid as hg
from tests.browser.playing import at_step, click, part, press, stored_state, visit
from tests.serving import serving


def trained(page):
    visit(page)
    click(page, "Train", "1,000 steps")
    at_step(page, 1000)
    return stored_state(page)


def test_looking_stores_nothing_and_the_first_move_gives_the_run_its_address(page):
    visit(page, "/")
    click(page, "Optimal Q*", "Q-values")
    assert page.request.get("/api/runs").json() == []
    press(page, "ArrowDown")
    page.wait_for_url("**/runs/*")
    page.reload()
    at_step(page, 1)
    page.get_by_role("link", name="Homework").click()
    page.go_back()
    at_step(page, 1)
    page.go_forward()
    page.get_by_role("link", name="Play").click()
    at_step(page, 1)
    visit(page, "/")
    page.get_by_role("link", name="Go on with your last run").click()
    at_step(page, 1)


def test_undo_scrub_and_the_old_future(page):
    end = trained(page)
    click(page, "Reset", "Forget everything")
    at_step(page, 0)
    press(page, "Control+z")
    at_step(page, 1000)
    part(page, "scrubber").fill("400")
    at_step(page, 400)
    run = hg.Run(seed=1)
    run.train(400)
    assert stored_state(page)["last"]["new"] == run.last.new
    click(page, "Step")
    at_step(page, 401)
    click(page, "Branches")
    page.get_by_role("button", name="The first line").click()
    at_step(page, 0)
    click(page, "Undo")
    at_step(page, 1000)
    assert stored_state(page)["q"] == end["q"]


def test_one_undo_takes_back_a_whole_drag_of_a_slider(page):
    visit(page)
    box = page.get_by_role("slider", name="Exploration ε").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 12)
    page.mouse.down()
    page.mouse.move(box["x"], box["y"] + 12, steps=12)
    page.mouse.up()
    click(page, "Step")
    at_step(page, 1)
    assert stored_state(page)["settings"]["epsilon"] == 0
    click(page, "Undo", "Undo")
    expect(page.get_by_label("Exact epsilon")).to_have_value("0.5")


def test_a_share_link_gives_a_copy_and_the_embed_shows_chosen_controls(page, new_page, tmp_path):
    original = trained(page)
    click(page, "Share")
    expect(page.locator("#share-dialog")).to_be_visible()
    link, embed = (part(page, name).input_value() for name in ("share-link", "embed-code"))
    other = visit(new_page(), link)
    press(other, "ArrowDown")
    at_step(other, 1001)
    assert stored_state(other)["id"] != original["id"]
    assert stored_state(page) == original

    (tmp_path / "slide.html").write_text(embed)
    other.goto((tmp_path / "slide.html").as_uri())
    frame = other.frame_locator("iframe")
    expect(frame.get_by_role("slider")).to_have_count(2)
    expect(frame.get_by_role("button", name="Train")).to_have_count(0)
    frame.get_by_role("button", name="Step").click()
    expect(frame.locator("[data-part=clock]")).to_contain_text("step 1,001")


def test_two_tabs_keep_each_others_moves(page):
    trained(page)
    other = visit(page.context.new_page(), page.url)
    for tab, steps in ((other, 1001), (page, 1002), (other, 1003)):
        press(tab, "ArrowDown")
        at_step(tab, steps)
    press(page, "ArrowDown")
    at_step(page, 1004)
    page.wait_for_timeout(100)
    shown = part(page, "board").locator(".value").all_text_contents()
    expect(part(visit(other, page.url), "board").locator(".value")).to_have_text(shown)


def test_downloads_open_again(page, new_page, tmp_path):
    original = trained(page)
    click(page, "Share")
    for name in ("Whole run", "Q-table CSV", "Board PNG"):
        with page.expect_download() as download:
            page.get_by_text(name, exact=True).click()
        download.value.save_as(tmp_path / name)
    assert hg.Run.load(tmp_path / "Whole run").q.tolist() == original["q"]
    picture = Image.open(tmp_path / "Board PNG")
    assert max(picture.size) == 2000
    assert len(picture.getcolors(2**24)) > 100

    for field, name, steps in (("run-file", "Whole run", 1000), ("q-file", "Q-table CSV", 0)):
        other = visit(new_page())
        click(other, "More", "My runs")
        part(other, field).set_input_files(tmp_path / name)
        state = stored_state(other)
        assert (state["q"], state["steps"]) == (original["q"], steps)


def test_naming_and_deleting_my_runs_which_no_one_else_sees(page, new_page):
    run = trained(page)
    click(page, "More", "My runs")
    page.get_by_label("Name of this Bear run").fill("<b>Mine</b>")
    press(page, "Enter")
    expect(page).to_have_title("<b>Mine</b> · Honeygrid")
    other = visit(new_page())
    assert other.request.get("/api/runs").json() == []
    page.on("dialog", lambda dialog: dialog.accept())
    click(page, "Delete")
    at_step(page, 0)
    assert page.request.get(f"/api/runs/{run['id']}").status == 404


def test_it_works_under_a_path_prefix_and_without_a_secure_context(page, tmp_path):
    with serving(tmp_path, "http://school.test/rl", host_names=("school.test",)) as address:

        def proxy(route):
            url = route.request.url.replace("http://school.test", address)
            route.fulfill(response=route.fetch(url=url))

        page.route("http://school.test/**", proxy)
        visit(page, "http://school.test/rl/")
        assert not page.evaluate("isSecureContext")
        press(page, "ArrowDown")
        page.wait_for_url("http://school.test/rl/runs/*")
        click(page, "Share", "Copy the share link")
        expect(page.locator(".toast")).to_have_text("Copied.")
        assert part(page, "share-link").input_value().startswith("http://school.test/rl/shared/")
        page.unroute_all(behavior="ignoreErrors")


def test_an_embed_of_the_board_alone_gives_it_the_whole_frame(new_page):
    page = visit(new_page(800, 560), "/embed?world=cliff&show=")
    assert part(page, "board").bounding_box()["width"] > 750
