import pytest


@pytest.mark.long
def test_the_console_shows_its_own_code_stops_the_host_and_says_where_the_host_has_gone(host, console):
    host.start()
    laptop = console().open()
    laptop.tap("Use a tablet")
    assert not laptop.codes()
    laptop.tap("Show the code")
    assert laptop.scan() == host.links["Console"]
    laptop.tap("Close", "Stop Referee")
    laptop.page.mouse.click(*laptop.reach(laptop.find("confirm"), "Stop"))
    notice = laptop.page.get_by_role("heading", name="Referee has stopped")
    notice.wait_for()
    assert host.process.wait(60) == 0
    host.start()
    notice.wait_for(state="detached")
    laptop.sees("New game")
    host.kill()
    laptop.page.get_by_role("heading", name="Waiting for the host").wait_for()


def test_a_splash_shows_until_the_first_page_and_no_file_is_fetched_twice(shared_host, console):
    gm, asked, held = console(), [], []
    gm.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    gm.page.route("**/main.dart.*", lambda route: held.append(route))
    gm.page.goto(shared_host.links["Console"], wait_until="commit")
    splash = gm.page.locator("#splash")
    splash.get_by_text("Opening the console").wait_for()
    flutter = gm.until(lambda: held, "the request for Flutter")[0]
    assert "MaterialIcons-Regular.otf" not in asked
    flutter.continue_()
    splash.wait_for(state="detached")
    gm.page.locator("flt-semantics-placeholder").dispatch_event("click")
    gm.sees("New game")
    fonts = [name for name in asked if name.endswith((".otf", ".ttf", ".woff2"))]
    assert sorted(fonts) == ["MaterialIcons-Regular.otf", "roboto.woff2"]
    # This browser has no WebGL, so the build that needs it must not be fetched early.
    assert [name for name in asked if name.startswith("main.dart")] == ["main.dart.js"]
