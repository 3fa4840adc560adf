"""Traits and Edges by their English and Russian names."""

import difflib
import re
import unicodedata
from collections.abc import Iterator

from savage_rules.language.translation import name_in

# By swid: the English name, the Russian name, then other names that tables use.
TRAITS = {
    "agility": ("Agility", "Ловкость", "лвк"),
    "smarts": ("Smarts", "Смекалка", "смк"),
    "spirit": ("Spirit", "Характер", "хар", "дух"),
    "strength": ("Strength", "Сила"),
    "vigor": ("Vigor", "Выносливость", "вын", "vigour"),
    "academics": ("Academics", "Гуманитарные науки", "Академические знания"),
    "athletics": ("Athletics", "Атлетика"),
    "battle": ("Battle", "Военное дело"),
    "boating": ("Boating", "Судовождение"),
    "common-knowledge": ("Common Knowledge", "Осведомлённость"),
    "driving": ("Driving", "Вождение"),
    "electronics": ("Electronics", "Электроника"),
    "faith": ("Faith", "Вера"),
    "fighting": ("Fighting", "Драка"),
    "focus": ("Focus", "Талант"),
    "gambling": ("Gambling", "Азартные игры"),
    "hacking": ("Hacking", "Хакерство"),
    "healing": ("Healing", "Лечение"),
    "intimidation": ("Intimidation", "Запугивание"),
    "notice": ("Notice", "Внимание"),
    "occult": ("Occult", "Оккультизм"),
    "performance": ("Performance", "Выступление", "представление"),
    "persuasion": ("Persuasion", "Убеждение"),
    "piloting": ("Piloting", "Пилотирование"),
    "psionics": ("Psionics", "Псионика"),
    "repair": ("Repair", "Ремонт"),
    "research": ("Research", "Поиск информации", "investigation", "анализ текста"),
    "riding": ("Riding", "Верховая езда"),
    "science": ("Science", "Естественные науки", "Наука"),
    "shooting": ("Shooting", "Стрельба"),
    "spellcasting": ("Spellcasting", "Колдовство"),
    "stealth": ("Stealth", "Скрытность", "маскировка"),
    "streetwise": ("Streetwise", "Уличное чутьё"),
    "survival": ("Survival", "Выживание"),
    "taunt": ("Taunt", "Насмешка"),
    "thievery": ("Thievery", "Воровство", "lockpicking", "взлом"),
    "throwing": ("Throwing", "Метание"),
    "tracking": ("Tracking", "Выслеживание"),
    "weird-science": ("Weird Science", "Безумная наука"),
}

EDGES = {
    "block": ("Block", "Блок"),
    "improved-block": ("Improved Block", "Блок+", "block+", "block (improved)"),
    "ambidextrous": ("Ambidextrous", "Амбидекстр"),
    "extraction": ("Extraction", "Разрыв дистанции"),
    "improved-extraction": (
        "Improved Extraction",
        "Разрыв дистанции+",
        "extraction+",
        "extraction (improved)",
    ),
    "first-strike": ("First Strike", "Упреждающий удар"),
    "improved-first-strike": (
        "Improved First Strike",
        "Упреждающий удар+",
        "first strike+",
        "first strike (improved)",
    ),
    "level-headed": ("Level Headed", "Хладнокровие"),
    "improved-level-headed": (
        "Improved Level Headed",
        "Хладнокровие+",
        "level headed+",
        "level headed (improved)",
    ),
    "quick": ("Quick", "Стремительность"),
    "hesitant": ("Hesitant", "Медлительность"),
    "combat-reflexes": ("Combat Reflexes", "Боевая закалка"),
    "berserk": ("Berserk", "Берсерк"),
    "martial-artist": ("Martial Artist", "Мастер боевых искусств"),
    "martial-warrior": ("Martial Warrior", "Мастер боевых искусств+"),
}


def fold(text: str) -> str:
    """A name as it is compared: without case or extra spaces, and with ё as е."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("ё", "е").split())


def _index(table: dict[str, tuple[str, ...]]) -> dict[str, str]:
    return {fold(name): key for key, names in table.items() for name in (key, *names)}


_UNSKILLED = ("unskilled-attempt", "unskilled attempt", "unskilled", "untrained", "неумелая попытка")
_TRAIT_KEYS, _EDGE_KEYS = _index(TRAITS), _index(EDGES)
_IN_BRACKETS = re.compile(r"\s*\(.*\)$")


def trait_key(name: str, swid: str = "") -> str:
    """By swid, then by name. "Fighting (Swords)" is Fighting."""
    if swid in TRAITS:
        return swid
    folded = fold(name)
    return _TRAIT_KEYS.get(folded) or _TRAIT_KEYS.get(_IN_BRACKETS.sub("", folded)) or folded or swid


def edge_key(name: str, swid: str = "") -> str:
    """By swid, then by name. A slug drops the + of "Block+", so that name outranks its swid."""
    by_name = _EDGE_KEYS.get(fold(name).replace(" +", "+"))
    if by_name and (swid not in EDGES or name.rstrip().endswith("+")):
        return by_name
    return swid or fold(name)


def trait_name(language: str, key: str) -> str:
    """Name a trait in a language. An unknown trait is called by its key."""
    return name_in(language, TRAITS.get(key, (key,)))


def edge_name(language: str, key: str) -> str:
    """Name an Edge in a language. An unknown Edge is called by its key."""
    return name_in(language, EDGES.get(key, (key,)))


def specialities_in(name: str) -> tuple[str, ...]:
    """Those in a skill's name, as in "Fighting (Swords, Axes)"."""
    brackets = _IN_BRACKETS.search(fold(name))
    return tuple(filter(None, map(fold, re.split(r"[,;/()]", brackets[0])))) if brackets else ()


def is_unskilled(name: str, swid: str) -> bool:
    return swid in _UNSKILLED or fold(name) in _UNSKILLED


def trait_slips(key: str, value: object) -> Iterator[tuple[str, str]]:
    """In a setting. A sheet may have any skill, but a near miss of a well-known one is a slip."""
    if key.endswith(("trait", "skill", "skills")):
        for name in map(str, value if isinstance(value, tuple) else (value,)):
            close = difflib.get_close_matches(fold(name), TRAITS, n=1, cutoff=0.85)
            if close and name not in TRAITS:
                yield name, close[0]
