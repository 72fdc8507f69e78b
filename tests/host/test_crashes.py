from referee.store.backups import is_sound, list_backups
from tests.support.crashes import crash_repeatedly


def test_f07_a_host_killed_in_the_middle_of_play_keeps_every_acknowledged_action(host):
    counts = crash_repeatedly(host, kills=4)
    assert counts["moves"] >= 4
    assert counts["kills in play"] and counts["notes"]
    assert is_sound(list_backups(host.folder)[0].path)
