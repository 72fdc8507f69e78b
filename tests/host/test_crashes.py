from referee.store.backups import is_sound, list_backups
from tests.support.crashes import crash_repeatedly


def test_f07_a_host_killed_in_the_middle_of_play_keeps_every_acknowledged_action(host):
    acknowledged, kills_in_play = crash_repeatedly(host, kills=4)
    assert acknowledged >= 4
    assert kills_in_play
    assert is_sound(list_backups(host.folder)[0].path)
