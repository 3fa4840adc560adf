"""The Russian for the words of commands. Usage lines print the first spelling, and all may be typed."""

import re

from savage_rules.language.inflection import alike

VERB_NAMES = {
    "help": ("помощь", "справка"),
    "why": ("почему",),
    "status": ("статус",),
    "rules": ("правила",),
    "strike": ("удар", "ударить"),
    "pass": ("пас", "пропустить"),
    "crouch": ("присесть",),
    "prone": ("лечь",),
    "stand": ("встать",),
    "run": ("бег", "бежать"),
    "actions": ("действия",),
    "distance": ("расстояние", "дистанция"),
    "attack": ("атака", "атаковать"),
    "target": ("цель",),
    "roll": ("бросок", "проверка"),
    "damage": ("урон",),
    "soak": ("поглощение", "поглотить"),
    "apply": ("применить",),
    "benny": ("фишка",),
    "unshake": ("оправиться",),
    "hold": ("наготове",),
    "interrupt": ("перехват",),
    "end-phase": ("конец-фазы",),
    "extract": ("разрыв",),
    "put-back": ("назад",),
    "area": ("область", "шаблон"),
    "threats": ("угрозы",),
    "reload": ("перезарядка", "перезарядить"),
    "pack": ("поклажа",),
    "speciality": ("специализация",),
    "weapon": ("оружие",),
    "set": ("задать",),
    "undo": ("отменить", "отмена"),
    "redo": ("вернуть",),
    "provoke": ("спровоцировать",),
    "count": ("засчитать",),
    "reveal": ("раскрыть",),
    "initiative": ("инициатива",),
    "shake": ("шок",),
    "fire": ("сработало",),
    "side": ("сторона",),
    "export": ("экспорт",),
    "doctor": ("доктор",),
    "pause": ("пауза",),
    "resume": ("продолжить",),
    "ledger": ("журнал",),
    "day": ("день",),
    "character": ("персонаж",),
    "glow": ("сияние",),
    "voyage": ("плавание",),
    "rest": ("отдых",),
    "party": ("отряд",),
    "madness": ("светобезумие", "безумие"),
    "charisma": ("харизма",),
    "advances": ("повышения",),
    "sail": ("штурвал",),
    "ship": ("судно", "корабль"),
    "buy": ("купить",),
    "sell": ("продать",),
    "sell-item": ("продать-вещь",),
    "find": ("найти", "поиск"),
    "island": ("остров",),
    "salvage": ("груз", "хлам"),
    "unload": ("выгрузить",),
    "purse": ("казна",),
    "cast": ("колдовать",),
    "learn": ("выучить",),
    "arcane": ("дар",),
    "power": ("сила",),
    "trapping": ("аспект",),
    "source": ("источник",),
}

# These come before "=".
OPTIONS = {
    "weapon": ("оружие",),
    "action": ("действие",),
    "when": ("когда",),
    "rounds": ("раунды",),
    "ambush": ("засада",),
    "group": ("группа",),
    "reach": ("досягаемость",),
    "pump": ("помпа",),
    "entertainer": ("артист",),
    "size": ("размер", "судно"),
    "needs": ("нужно",),
    "crew": ("команда", "экипаж"),
    "captain": ("капитан",),
    "gunners": ("канониры",),
    "trawlers": ("тральщики",),
    "hold": ("трюм", "карго-места"),
    "for": ("для", "за"),
    "surplus": ("избыток",),
    "short": ("дефицит", "shortage"),
    "goods": ("товар",),
    "to": ("на",),
    "add": ("добавить",),
    "spend": ("потратить",),
    "trapping": ("аспект",),
    "cost": ("цена", "стоимость"),
    "damage": ("урон",),
    "ap": ("бб",),
    "range": ("дистанция",),
    "skill": ("навык",),
    "allows": ("разрешает",),
    "forbids": ("запрещает",),
}

# These stand among names, so each form is listed: «маги» must not be taken for «магия».
FLAGS = {
    "magic": ("магия", "магический"),
    "benny": ("фишка", "фишку", "фишкой"),
    "wild": ("яростно",),
    "small": ("мелкое",),
    "lost": ("потерян", "потеряно", "потеряна"),
    "together": ("вместе",),
    "sailed": ("бросок", "броском"),
}

CHOICES = {
    "all": ("все",),
    "none": ("нет",),
    "small": ("малый",),
    "medium": ("средний",),
    "large": ("большой", "крупный"),
    "cone": ("конус",),
    "moves": ("движение", "двигается", "move"),
    "adjacent": ("рядом",),
    "sight": ("видно",),
    "attacks": ("атака", "атакует", "attack"),
    "drop": ("сбросить",),
    "take": ("взять",),
    "on": ("вкл",),
    "off": ("выкл",),
    "heroes": ("герои",),
    "foes": ("враги",),
    "neutral": ("нейтральные",),
    "anonymous": ("анонимно",),
    "party": ("отряд",),
    "crew": OPTIONS["crew"],
    "salvage": ("груз", "хлам", "добыча"),
    "goods": ("товары", "trade goods"),
    "apply": ("применить",),
}

# Besides what cards now print: the players' words, and what earlier cards printed.
FIELD_NAMES = {
    "tn": ("parry", "защита"),
    "madness": ("безумие",),
    "spaces": ("места",),
    "relic": ("реликвия",),
    "cogs": ("когги", "деньги"),
}

UNITS = {
    "days": ("days", "day", "d", "день", "дни", "сутки", "суток", "д"),
    "weeks": ("weeks", "week", "неделя"),
    "hours": ("hours", "hour", "h", "час", "ч"),
    "spaces": ("spaces", "space", "карго-место", "место"),
    "cogs": ("cogs", "cog", "когг"),
}

_BLANKS = {
    "ATTACKER": "АТАКУЮЩИЙ",
    "CASTER": "ЗАКЛИНАТЕЛЬ",
    "COGS": "КОГГИ",
    "COMMAND": "КОМАНДА",
    "DAYS": "ДНИ",
    "EDGE": "ЧЕРТА",
    "ENEMY": "ВРАГ",
    "FIELD": "ПОЛЕ",
    "FIGURE": "ФИГУРА",
    "G": "ГРУППА",
    "GOODS": "ТОВАР",
    "GRADE": "КАЧЕСТВО",
    "GROUP": "ГРУППА",
    "HOURS": "ЧАСЫ",
    "ITEM": "ВЕЩЬ",
    "KEY": "КЛЮЧ",
    "LEVEL": "УРОВЕНЬ",
    "NAME": "НАЗВАНИЕ",
    "POWER": "СИЛА",
    "PRICE": "ЦЕНА",
    "RARITY": "РЕДКОСТЬ",
    "REASON": "ПРИЧИНА",
    "S": "НАЗВАНИЕ",
    "SHIP": "СУДНО",
    "SKILL": "НАВЫК",
    "SOURCE": "ИСТОЧНИК",
    "SPACES": "КАРГО-МЕСТА",
    "T": "АСПЕКТ",
    "TARGET": "ЦЕЛЬ",
    "TEXT": "ТЕКСТ",
    "TRAIT": "ПАРАМЕТР",
    "VALUE": "ЗНАЧЕНИЕ",
    "W": "ОРУЖИЕ",
    "WEAPON": "ОРУЖИЕ",
    "WEIGHT": "ВЕС",
}
_USAGE_WORD = re.compile(r"(?<![\w/-])([A-Za-z]+)\b(=?)")


def means(typed: str, *choices: str) -> bool:
    """Tell whether a word is one of those `CHOICES`, in either language."""
    return any(alike(typed, name) for choice in choices for name in (choice, *CHOICES.get(choice, ())))


def is_option(typed: str, key: str) -> bool:
    return any(alike(typed, name) for name in (key, *OPTIONS.get(key, ())))


def verb_in(language: str, name: str) -> str:
    return VERB_NAMES.get(name, (name,))[0] if language == "ru" else name


def choice_in(language: str, choice: str) -> str:
    return CHOICES[choice][0] if language == "ru" else choice


def usage_in(language: str, usage: str) -> str:
    """Translate the arguments of a usage line. The command keeps the name that the manual gives it."""

    def in_russian(word: re.Match[str]) -> str:
        is_flag = word.string[word.start() - 1 : word.end() + 1] == f"[{word[1]}]"
        table = OPTIONS if word[2] else FLAGS if is_flag and word[1] in FLAGS else CHOICES
        return (_BLANKS.get(word[1]) or table.get(word[1], (word[1],))[0]) + word[2]

    words = usage.split(" ", 2)
    if language != "ru" or len(words) < 3:
        return usage
    return " ".join((*words[:2], _USAGE_WORD.sub(in_russian, words[2])))
