import os

import pytest

from referee.engine.errors import Refusal
from referee.host.settings import host_settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_come_from_the_file_then_the_environment_then_the_command(tmp_path, monkeypatch, encoding):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "flet.toml").write_bytes('port = 1\r\ntheme = "dark"\r\nhost = "a"\r\n'.encode(encoding))
    monkeypatch.setenv("REFEREE_PORT", "2")
    settings = host_settings(host="b", port=None)
    assert (settings.theme, settings.port, settings.host) == ("dark", 2, "b")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("port = ", "line 1"),
        ("prot = 1", "prot"),
        ("port = 70000", "port"),
        (r'data = "C:\Users\Anna"', "line 1.*single quotes"),
        (r'data = "D:\temp"', "data holds.*single quotes"),
        ("\0\1\2 and more", "flet.toml.*text file"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, monkeypatch, text, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "flet.toml").write_text(text + "\n#")
    with pytest.raises(Refusal, match=cause):
        host_settings()


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ('Theme = "Dark "', 'theme = "dark"'),
        ("\u00a0port\u00a0=\u00a01", "port = 1"),
        (r"data = 'D:\temp'", r'data = "D:\\temp"'),
        ('data = ""\nhost = ""\ntheme = ""', ""),
    ],
)
def test_settings_as_people_type_them_read_like_clean_ones(tmp_path, monkeypatch, text, clean):
    monkeypatch.chdir(tmp_path)
    read = []
    for written in (text, clean):
        (tmp_path / "flet.toml").write_text(written, "utf-8")
        read.append(host_settings())
    assert read[0] == read[1]


def test_an_empty_variable_counts_as_unset(monkeypatch):
    monkeypatch.delenv("REFEREE_DATA", raising=False)
    usual = host_settings()
    monkeypatch.setenv("REFEREE_DATA", "")
    assert host_settings() == usual


@pytest.mark.skipif(os.name == "nt", reason="Windows guesses at another user's home")
def test_a_home_folder_that_does_not_exist_is_named():
    with pytest.raises(Refusal, match="no home folder ~Referee"):
        host_settings(data="~Referee")
