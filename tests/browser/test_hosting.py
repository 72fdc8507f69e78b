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
