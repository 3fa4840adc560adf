"""House-rules files: reading one, and writing one to start from."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from importlib.resources import files
from pathlib import Path

import tomlkit

from savage_bridge.chat.line import nearest
from savage_bridge.names import trait_slips
from savage_bridge.text_files import decode
from savage_rules import presets
from savage_rules.presets import (
    DEFAULT_PRESET,
    OPEN_TABLES,
    PRESETS,
    Changes,
    Setting,
    preset_settings,
    settings_of,
)
from savage_rules.presets.mistakes import Mistake, blank_names, changes_in, mistakes_in
from savage_rules.referee.events import RulesRead
from savage_rules.referee.ledger import RulesChosen

LARGEST_FILE = 256 * 1024

_OPENING = """\
# House rules for Savage Bridge. This file states only how your table differs from a preset.
# To change a setting, take the # off the start of its line, and change its value.
# `savage-bridge rules check` checks it. A server started with --rules follows each save.

extends = "{preset}"
"""
_OWN_MODIFIERS = """
# Modifiers of your own to attacks, each under any key. All of a modifier's conditions must hold.
# They are: attack (melee, ranged), free_attack (only, never), height (above, level, below),
# min_distance, max_distance, attacker_side; and lists, of which one item is enough: attacker_status,
# target_status, attacker_edge, target_edge, weapon (its name or group) and skill.
# modifiers.high-ground = { name = "High ground", value = 1, attack = "melee", height = "above" }
# modifiers.unseen = { name = "Unseen target", value = -2, target_status = ["invisible"] }
"""
_SETTING_LINE = re.compile(r"([\w-]+) = (.*?)(?:\s+# (.*))?")


def read_rules(path: Path, *, just_written: bool = False) -> RulesRead:
    """Read a house-rules file. This never raises: what is wrong is among its mistakes."""
    try:
        with path.open("rb") as file:
            return parse_rules(path.name, decode(file.read(LARGEST_FILE + 1)), just_written=just_written)
    except (OSError, UnicodeDecodeError) as error:
        problem = getattr(error, "strerror", None) or "not UTF-8, UTF-16 or Windows-1251"
        return _broken(path.name, Mistake(key=path.name, what="unreadable", details={"problem": problem}))


def parse_rules(name: str, text: str, *, just_written: bool = True) -> RulesRead:
    """Read rules text. A blank name is refused only when just written, as older files may hold one."""
    try:
        if len(text.encode(errors="replace")) > LARGEST_FILE:
            raise ValueError(f"over {LARGEST_FILE} bytes")
        table = tomllib.loads(text)
        # A scenario says `preset`, and so may people.
        extends = table.pop("extends") if "extends" in table else table.pop("preset", DEFAULT_PRESET)
        changes = changes_in(table)
    except (ValueError, RecursionError) as error:
        return _broken(
            name, Mistake(key=name, what="not_toml", details={"problem": _with_line(str(error), text)})
        )
    if extends not in PRESETS:
        return _broken(name, Mistake(key="extends", what="choice", details={"choices": ", ".join(PRESETS)}))
    blanks = blank_names(changes) if just_written else ()
    mistakes = [*blanks, *_slips(extends, changes)] or mistakes_in(extends, changes)
    return _broken(name, *mistakes) if mistakes else RulesRead(name=name, extends=extends, changes=changes)


def chosen_by(file: RulesRead) -> RulesChosen:
    return RulesChosen(preset=file.extends, extends=file.extends, file=file.changes)


def differences(chosen: RulesChosen) -> dict[str, Setting]:
    """What a file would have to state for these rules."""
    usual, now = preset_settings(chosen.preset), settings_of(chosen.preset, chosen.stated)
    rows_now = {key.rpartition(".")[0] for key in now}
    gone = dict.fromkeys((row for key in usual if (row := key.rpartition(".")[0]) not in rows_now), False)
    return gone | {key: value for key, value in now.items() if usual.get(key) != value}


def starter(preset: str) -> str:
    """Every setting as a comment. Keys are dotted, so that any one line can be switched on by itself."""
    return "".join([_OPENING.format(preset=preset), _OWN_MODIFIERS, *_commented(preset_settings(preset))])


def as_toml(preset: str, settings: Mapping[str, Setting], stated: Mapping[str, str] | None = None) -> str:
    """`stated` gives some of the keys a comment."""
    lines = [f'extends = "{preset}"']
    for key, value in settings.items():
        comment = f"  # {stated[key]}" if stated and key in stated else ""
        lines.append(f"{tomlkit.key(key.split('.')).as_string()} = {_toml(value)}{comment}")
    return "\n".join(lines) + "\n"


def _slips(preset: str, changes: Changes) -> Iterator[Mistake]:
    """What would be valid but is hardly meant, and a preset that is named in the wrong way."""
    rows = {key.rpartition(".")[0] for key in preset_settings(preset)}
    for key, value in changes:
        table, _, last = key.rpartition(".")
        if last in ("extend", "extends", "preset") and table not in OPEN_TABLES:
            yield Mistake(key=key, what="extends")
        elif value is False and table in OPEN_TABLES and key not in rows:
            yield Mistake(key=key, what="no_row", details=nearest(key, sorted(rows)))
        for typed, meant in trait_slips(key, value):
            yield Mistake(key=key, what="trait", details={"value": typed, "nearest": meant})


def _broken(name: str, *mistakes: Mistake) -> RulesRead:
    return RulesRead(name=name, mistakes=mistakes)


def _with_line(problem: str, text: str) -> str:
    """The line shows which key it is."""
    number = re.search(r"at line (\d+)", problem)
    return f"{problem}: {text.split(chr(10))[int(number[1]) - 1].strip()[:80]}" if number else problem


def _toml(value: Setting) -> str:
    return tomlkit.item(list(value) if isinstance(value, tuple) else value).as_string()


def _commented(settings: Mapping[str, Setting]) -> Iterator[str]:
    section = ""
    for line in files(presets).joinpath(f"{DEFAULT_PRESET}.toml").read_text("utf-8").splitlines():
        if header := re.fullmatch(r"\[([\w.]+)\](?:\s+# (.*))?", line):
            section = header[1]
            yield f"\n# {header[2]}\n" if header[2] else "\n"
        elif section and (setting := _SETTING_LINE.fullmatch(line)):
            key = f"{section}.{setting[1]}"
            written = f"# {key} = {_toml(settings[key]) if key in settings else setting[2]}"
            yield f"{written:48} # {setting[3]}\n" if setting[3] else f"{written}\n"
        elif section and line.startswith("#"):
            yield line + "\n"
