"""The host's settings: defaults here, then flet.toml, then REFEREE_* variables, then the command line."""

import re
import tomllib
from ipaddress import ip_address
from pathlib import Path
from typing import Any, Literal

from platformdirs import user_data_path
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, InitSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict

from referee.boards.text import decode
from referee.engine.errors import Refusal, first_fault

FILE = Path("flet.toml")

# A line that was copied from a web page may have no-break spaces round its key.
_KEY = re.compile(r"^[^\S\n]*(\w+)[^\S\n]*=[^\S\n]*", re.MULTILINE)
_BACKSLASHES = "Put a Windows path in single quotes, as in data = 'C:\\Club'."


class HostSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="REFEREE_", extra="forbid", env_ignore_empty=True)

    host: str = Field(default="0.0.0.0", description="The address to listen on")
    port: int = Field(default=8550, ge=0, le=65535, description="0 takes any free port")
    advertise: str = Field(
        default="", description="The address to put in QR codes, if not this machine's own"
    )
    proxy: str = Field(
        default="", description="The reverse proxy's IP address, whose forwarded addresses count"
    )
    data: Path = Field(
        default_factory=lambda: user_data_path("Referee", appauthor=False), description="The data folder"
    )
    theme: Literal["system", "light", "dark"] = Field(default="system", description="The console's theme")

    @field_validator("data")
    @classmethod
    def _expanded(cls, folder: Path) -> Path:
        try:
            return folder.expanduser()
        except RuntimeError:
            raise ValueError(f"there is no home folder {folder.parts[0]}") from None

    @field_validator("proxy")
    @classmethod
    def _is_an_address(cls, proxy: str) -> str:
        try:
            return proxy and str(ip_address(proxy.strip()))
        except ValueError:
            raise ValueError(f"“{proxy[:60]}” is not an IP address, such as 127.0.0.1") from None

    @field_validator("theme", mode="before")
    @classmethod
    def _in_any_case(cls, theme: object) -> object:
        return theme.strip().lower() if isinstance(theme, str) else theme

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, InitSettingsSource(settings_cls, _from_file())


def _from_file() -> dict[str, Any]:
    # Read by hand, since the library's reader fails on the byte-order mark that Notepad writes.
    text = ""
    try:
        text = decode(FILE.read_bytes()) if FILE.is_file() else ""
        settings = tomllib.loads(_KEY.sub(r"\1 = ", text))
    except (Refusal, tomllib.TOMLDecodeError) as error:
        hint = f" {_BACKSLASHES}" if "\\" in text else ""
        raise Refusal(f"{FILE} can't be read: {str(error).rstrip('.')}.{hint}") from None
    for name, value in settings.items():
        # Between double quotes, "D:\temp" is sound TOML with a tab in it.
        if isinstance(value, str) and re.search(r"[\b\t\n\f\r]", value):
            raise Refusal(f"In {FILE}, {name} holds a control character. {_BACKSLASHES}")
    return {name: value for name, value in settings.items() if value != ""}


def host_settings(**given: Any) -> HostSettings:
    """Settings with the command line's values, those that are not None, on top."""
    try:
        return HostSettings(**{name: value for name, value in given.items() if value is not None})
    except ValidationError as error:
        raise Refusal(f"A setting is wrong ({first_fault(error)}).") from None
