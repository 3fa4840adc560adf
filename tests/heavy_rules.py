"""Rules texts that are as costly as the size limit allows. Run as a module, it measures one of them."""

import itertools
import resource
import string
import sys
import time

from savage_bridge.rules_file import LARGEST_FILE, parse_rules


def filled(each, before="", after=""):
    """As many of `each` as fit, with a different short name in the place of `@`."""
    names = ("".join(name) for name in itertools.product(string.ascii_letters, repeat=3))
    count = (LARGEST_FILE - len(before + after)) // len(each.replace("@", "abc").encode())
    return before + "".join(each.replace("@", name) for name in itertools.islice(names, count)) + after


# Each with the first mistake that it must be refused for, or None if it is to open.
HEAVY = {
    "unknown keys": (lambda: filled("@=1\n"), "unknown"),
    "long unknown keys": (lambda: filled("trade.salvage.@" + "_poor_spaces" * 30 + ".die_=1\n"), "unknown"),
    "one dotted key": (lambda: "a." * 100_000 + "a = 1", "dots"),
    "one quoted dotted key": (lambda: '"a".' * 60_000 + "a = 1", "dots"),
    "dotted keys": (lambda: filled("@.a.a.a=1\n", "[a.a.a.a]\n"), "more"),
    "headers": (lambda: filled("[@.a.a.a]\n", "a=1\n"), "more"),
    "short headers": (lambda: filled("[@.a]\n", "a=1\n"), "unknown"),
    "goods with dotted keys": (lambda: filled('trade.goods.@.name=""\n'), None),
    "keys under a long header": (lambda: filled("@=1\n", f"[{'a' * 100_000}]\n"), "tangled"),
    "nested lists": (lambda: "a = " + "[" * 200_000, "tangled"),
    "nested tables": (lambda: "a = " + "{a=" * 80_000, "tangled"),
    "open quotes": (lambda: 'a = "' + '\\"' * 100_000, "line"),
    "a long number": (lambda: "gang_up.cap = " + "9" * 200_000, "tangled"),
    "a long number for a name": (lambda: "hold.trait = 0x" + "f" * 200_000, "tangled"),
    "a long number for a factor": (lambda: "trade.item_factor = 0x" + "f" * 200_000, "tangled"),
    "a long formula": (lambda: filled("+1", 'trappings.kinds.ice.damage = "d6', '?"'), "damage"),
    "wrong choices": (lambda: filled("1,", "free_attack.carry_over = [", "]"), "choice"),
    "wrong attributes": (lambda: filled("1,", "glow.levels.1.attributes = [", "]"), "choice"),
    "wrong rows": (lambda: filled("@.value=0\n", "[modifiers]\n"), "more"),
    "no such rows": (lambda: filled("@=false\n", "[modifiers]\n"), "no_row"),
    "statuses": (lambda: filled('"@",', "modifiers.x = {value=1, target_status=[", "]}"), None),
    "skills": (lambda: filled('"@",', "actions.free_skills = [", "]"), None),
    "modifiers": (lambda: filled("@.value=1\n", "[modifiers]\n"), None),
    "goods": (lambda: filled('@.name=""\n', "[trade.goods]\n"), None),
}

if __name__ == "__main__":
    text, began = HEAVY[sys.argv[1]][0](), time.process_time()
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    mistakes = parse_rules("heavy.toml", text).mistakes
    megabytes = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024
    print(mistakes[0].what if mistakes else None, round(time.process_time() - began, 2), round(megabytes))
