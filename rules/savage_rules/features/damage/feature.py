"""The declaration of damage."""

from functools import partial

from savage_rules.engine.events import DamageRolled, DamageTaken
from savage_rules.engine.feature import Feature, On
from savage_rules.engine.kind import Kind, Replaying, no_action, own_fields
from savage_rules.engine.overriding import COUNT, MODIFIER, YES_OR_NO, Allowed, Overriding, Value
from savage_rules.engine.reading import of_ruling
from savage_rules.engine.ruling import Ruling, Write
from savage_rules.engine.state import State
from savage_rules.engine.transaction import Transaction
from savage_rules.engine.undoing import ActKind, Undoing
from savage_rules.engine.verb import Verb, to_what_it_answered, to_what_it_changed
from savage_rules.engine.writes import write_out
from savage_rules.features.attacks.rulings import Attack
from savage_rules.features.bennies import REROLLED
from savage_rules.features.damage import applying, cards, rolling
from savage_rules.features.damage.commands import Apply, RollDamage, Soak, read_soak
from savage_rules.features.damage.modifiers import add_attack_bonuses
from savage_rules.features.damage.rulings import Damage
from savage_rules.features.damage.sentences import NOTICES, REFUSALS
from savage_rules.features.damage.settings import SETTINGS
from savage_rules.features.damage.verdict import judged_damage
from savage_rules.features.trait_rolls.parts import modifier_sums, results_after
from savage_rules.features.trait_rolls.rulings import TraitRoll
from savage_rules.language.translation import N_, translate
from savage_rules.modifiers import by_key
from savage_rules.record import replace

_MODIFIERS = ("other", "wild_attack", "joker", "weapon", "sheet")
_ALLOWED: dict[str, Allowed] = {"toughness": COUNT, "ap": COUNT, "wounds": COUNT, "shaken": YES_OR_NO}


def _values(damage: Damage, _state: State) -> dict[str, Value]:
    results = {name: getattr(damage, name) for name in ("total", "toughness", "ap", "wounds")}
    return (
        modifier_sums(damage.modifiers, _MODIFIERS) | results | {"shaken": "yes" if damage.shaken else "no"}
    )


def _forget(damage: Damage, index: int) -> Damage:
    return replace(
        damage, overrides_before_soak=damage.overrides_before_soak - (index < damage.overrides_before_soak)
    )


def _on_ruling_changed(transaction: Transaction, ruling: Ruling, earlier: Ruling | None) -> None:
    if isinstance(ruling, Attack) and isinstance(earlier, Attack):
        rolling.follow_attack(transaction, ruling, earlier)
    elif isinstance(ruling, TraitRoll) and isinstance(
        hit := transaction.ledger.rulings.get(ruling.cause or ""), Damage
    ):
        applying.follow_soak(transaction, hit)
    elif isinstance(ruling, Damage):
        for soak in transaction.ledger.following(ruling.id, TraitRoll):
            write_out(transaction, soak)


def _on_written(transaction: Transaction, ruling: Ruling, written: tuple[Write, ...]) -> None:
    if isinstance(ruling, Damage):
        applying.follow_earlier_hit(transaction, ruling, _wounds(written) - _wounds(ruling.written))


def _wounds(written: tuple[Write, ...]) -> int:
    return sum(write.amount for write in written if write.what == "wounds")


_OVERRIDING = Overriding(
    values=_values,
    rejudge=lambda damage, _state: judged_damage(damage),
    allowed=lambda _damage, field, _state: _ALLOWED.get(field, MODIFIER),
    decides=lambda field: results_after(field, ("wounds", "shaken")) + ["toughness"] * (field == "ap"),
    forget=_forget,
)
_APPLIED: ActKind[Damage] = ActKind(
    title=N_("what was written to the sheet"),
    stands=lambda damage: damage.applied,
    set=applying.set_applied,
    word="apply",
)


def _summary(damage: Damage, language: str) -> list[str]:
    _ = partial(translate, language)
    return [
        _("{total} vs {tn}", total=damage.total, tn=damage.toughness),
        _("Shaken") if damage.shaken else "",
        f"{_('Wounds')} {damage.wounds}" if damage.wounds else "",
    ]


FEATURE = Feature(
    verbs=(
        Verb(
            name="damage",
            arguments="[#N]",
            summary=N_("Rolls a hit’s damage."),
            who="anyone",
            needs=("damage",),
            read=of_ruling(lambda ref: RollDamage(ref=ref)),
            makes=RollDamage,
            pinned=to_what_it_answered,
            run=rolling.roll_damage,
        ),
        Verb(
            name="soak",
            arguments="[FIGURE | #N]",
            summary=N_("Spends a Benny on a Soak roll."),
            who="anyone",
            read=read_soak,
            makes=Soak,
            pinned=to_what_it_answered,
            run=applying.soak,
        ),
        Verb(
            name="apply",
            arguments="[#N]",
            summary=N_("Writes damage to the sheet."),
            who="anyone",
            read=of_ruling(lambda ref: Apply(ref=ref)),
            makes=Apply,
            pinned=to_what_it_changed,
            run=applying.apply,
        ),
    ),
    rulings=(
        Kind(
            record=Damage,
            summary=_summary,
            replaying=Replaying(rests_on_dice=lambda _ruling: True),
            card=cards.card,
            why=cards.why,
            showing=cards.SHOWING,
            title=N_("damage"),
            parties=lambda r: (r.by, r.on),
            facts={
                "by": lambda r: r.by.id,
                "on": lambda r: r.on.id,
                "modifiers": lambda r: by_key(r.modifiers),
                **own_fields("total", "toughness", "ap", "shaken", "wounds", "applied"),
            },
            action=no_action,
            writes=applying.writes_of,
            overriding=_OVERRIDING,
            undoing=Undoing(acts={**REROLLED, "applied": _APPLIED}),
        ),
    ),
    modifiers=add_attack_bonuses,
    events=(
        On(event=DamageRolled, do=rolling.on_damage_rolled),
        On(event=DamageTaken, do=applying.on_damage_taken),
    ),
    on_figure_changed=applying.on_statuses,
    on_ruling_changed=_on_ruling_changed,
    on_written=_on_written,
    notices=NOTICES,
    refusals=REFUSALS,
    settings=SETTINGS,
)
