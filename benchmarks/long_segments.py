"""How each rule's CPU time grows from 5,000 to 50,000 characters, on texts made to trap a pattern.

python -m benchmarks.long_segments [RULE ...]
"""

import gc
import sys
import time

from qelens.checks.pair import Pair
from qelens.checks.rules import RULES, load_rule
from qelens.records import MAX_SEGMENT_LENGTH, NO_CONTEXT, Context
from qelens.text.analysis import analyser_for
from qelens.text.format_strings import DIALECTS

UNITS = [
    *' \n1aA.?!:("*[{<&\\%`_/Ã月ж這',
    *("1 ", "1,", "1.1/", "1:", "5 mg ", "$5 ", "A1-", "HX-200B ", "March 5 ", "7 pm ", "1/2/2020 ", "two "),
    *("a. ", "Note: ", "(a) ", "a / ", " or ", "a\n", "\n\n ", "%s", "%d days ", "<b>a", "&amp", "Ã¤", "a??"),
    *("ich kann ", "万", "1398 ", "{a, plural, one {", "[a](", "**a", ":a ", "1. a\n", "@@", "<|"),
    *("%(", "%(a)s", "%1$", "{a:", "{a,date,", "{n,plural,other{#}}", "'{", "[a](b/c)", " :abc", "<a b="),
]
PAIRS = [("en", "de"), ("fa", "zh"), ("zh", "ru")]
EVERY_DIALECT = Context(flags=(*DIALECTS, "icu-message-format", "md-text"))
# Below this many seconds, a ratio is noise.
NOISE = 0.02


def pairs_of(unit, length, languages):
    """With itself, with other digits and a different end, and with a short text on either side."""
    long = (unit * length)[: length - 2] + "x."
    other = "y" + long.replace("1", "2").replace("5", "6").replace(" mg", " g")[:-2]
    for texts in ((long, long), (long, other), ("Is it 5 mg?", other), (long, "Es sind 5 g")):
        read = [analyser_for(tag).analyse(text) for tag, text in zip(languages, texts, strict=True)]
        yield Pair(*read, context=NO_CONTEXT if languages == PAIRS[0] else EVERY_DIALECT)


def seconds(check, pair):
    started = time.process_time()
    list(check(pair))
    return time.process_time() - started


def main():
    # A collection would be charged to whichever rule it fell on.
    gc.disable()
    checks = {name: load_rule(name) for name in sys.argv[1:] or RULES}
    worst = dict.fromkeys(checks, (0.0, 0.0, ""))
    for at, unit in enumerate(UNITS):
        for languages in (PAIRS[0], PAIRS[1 + at % 2]):
            sizes = (pairs_of(unit, MAX_SEGMENT_LENGTH // part, languages) for part in (10, 1))
            for short, long in zip(*sizes, strict=True):
                for name, check in checks.items():
                    base, cost = seconds(check, short), seconds(check, long)
                    if cost > NOISE and cost > 25 * base:
                        print(
                            f"{name}: {cost / base:.0f} times as long, {cost:.2f} s, on {unit!r}", flush=True
                        )
                    worst[name] = max(worst[name], (cost, cost / max(base, 1e-6), unit))
    for name, (cost, ratio, unit) in worst.items():
        print(f"| {name} | {cost * 1000:.0f} ms | {ratio:.0f} | {unit!r} |")


if __name__ == "__main__":
    main()
