"""The spellings that release 0.1.0 gave to some public names. Nothing in the project uses them."""

from types import ModuleType

from savage_rules.campaign import books
from savage_rules.combat import attack, weapons
from savage_rules.engine.replies import Reply
from savage_rules.referee import ledger, rulings

_OLD_NAMES: dict[ModuleType, dict[str, object]] = {
    attack: {"Weighing": attack.Assessment, "weigh": attack.assess_attack},
    books: {"Mind": books.CharacterState},
    weapons: {"Arms": weapons.WeaponChoice},
    ledger: {
        "Bout": ledger.StartedFight,
        "BoutOver": ledger.FightOver,
        "Trail": ledger.MoveHistory,
        "Told": ledger.WarnedOnce,
    },
    rulings: {
        "Numbered": rulings.Ruling,
        "Passing": Reply,
        "Reply": rulings.TopicReply,
        "Try": rulings.Attempt,
        "Quest": rulings.MarketSearch,
    },
}

for module, names in _OLD_NAMES.items():
    vars(module).update(names)
