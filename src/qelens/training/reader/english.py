"""English words to plant. Every public training pair has English on one side. The lists are model-written."""

import re
from collections import defaultdict

_OPPOSITES = """
accept/reject accepted/rejected accepted/refused add/remove added/removed agree/disagree agreed/refused
allow/forbid allowed/banned allows/prevents always/never ancient/modern appear/disappear appeared/vanished
approved/rejected arrived/left attack/defend attacked/defended above/below after/before all/none alive/dead
began/ended begin/end beginning/end best/worst better/worse big/small bigger/smaller black/white born/killed
bought/sold buy/sell bright/dark build/destroy built/demolished cheap/expensive clean/dirty closed/opened
close/open cold/hot common/rare complex/simple confirmed/denied continue/stop continued/stopped
correct/wrong create/delete created/destroyed dangerous/safe day/night deep/shallow died/survived
difficult/easy early/late earlier/later east/west eastern/western empty/full enable/disable enemy/friend
enter/leave entered/left everyone/nobody everything/nothing export/import exports/imports fail/succeed
failed/succeeded failure/success false/true fast/slow faster/slower fell/rose few/many find/lose found/lost
first/last forget/remember former/future forward/backward future/past gain/loss gave/took give/take
good/bad great/terrible grow/shrink growth/decline guilty/innocent happy/sad happy/unhappy hard/easy
hate/love heavy/light help/hinder helped/harmed hide/show high/low higher/lower highest/lowest huge/tiny
important/trivial improve/worsen improved/worsened include/exclude included/excluded including/excluding
increase/decrease increased/decreased increased/reduced increasing/decreasing increase/reduce
inside/outside internal/external large/small larger/smaller largest/smallest least/most left/right
legal/illegal less/more long/short longer/shorter lose/win lost/won major/minor majority/minority
maximum/minimum men/women man/woman morning/evening narrow/wide near/far negative/positive new/old
next/previous north/south northern/southern often/rarely usually/seldom old/young older/younger
opposed/supported oppose/support over/under peace/war permanent/temporary poor/rich popular/unpopular
possible/impossible praised/criticized present/absent private/public profit/loss quickly/slowly
raise/lower raised/lowered real/fake receive/send received/sent rise/fall rising/falling same/different
similar/different start/stop started/finished strong/weak strengthen/weaken summer/winter top/bottom
together/separately up/down upper/lower useful/useless victory/defeat with/without beautiful/ugly
famous/unknown known/unknown able/unable likely/unlikely necessary/unnecessary effective/ineffective
direct/indirect stable/unstable successful/unsuccessful available/unavailable normal/abnormal
significant/insignificant active/inactive required/optional father/mother son/daughter husband/wife
must/may must/can should/may will/might shall/may
"""
_ALIKE = """
about/approximately allow/permit almost/nearly also/likewise answer/reply ask/request began/started
begin/start big/large build/construct built/constructed buy/purchase bought/purchased but/yet change/alter
children/kids choose/select city/town company/firm country/nation create/make difficult/hard end/finish
enough/sufficient error/mistake famous/renowned fast/quick get/obtain give/provide good/fine help/assist
however/nevertheless huge/enormous important/significant keep/retain later/afterwards main/principal
many/numerous maybe/perhaps need/require often/frequently only/just people/persons problem/issue
quickly/rapidly really/truly received/got remove/delete said/stated several/various show/display
small/little stop/halt think/believe try/attempt use/employ usually/normally very/highly want/wish
whole/entire wrong/incorrect
"""
_SPELT_OUT = """
cannot/is_unable_to impossible/not_possible unable/not_able unknown/not_known never/at_no_time
without/with_no didn't/failed_to did_not/failed_to must/has_to no_longer/not_any_more few/not_many
different/not_the_same wrong/not_right difficult/not_easy rarely/not_often only/no_more_than
still/as_before bad/not_good don't/do_not can/is_able_to
"""


class Swaps:
    """Pairs of words or phrases, each of which may take the other's place."""

    def __init__(self, table: str) -> None:
        self.others: dict[str, list[str]] = defaultdict(list)
        for pair in table.split():
            first, second = pair.replace("_", " ").split("/")
            self.others[first].append(second)
            self.others[second].append(first)
        self.pattern = re.compile(rf"(?<![\w'-])(?:{'|'.join(self.others)})(?![\w'-])")


OPPOSITES, ALIKE = Swaps(_OPPOSITES), Swaps(_ALIKE + _SPELT_OUT)

# What takes a negation away, and what adds one.
AFFIRMATIONS = (
    (r"\bcan(?:not|['’]t)\b", "can"),
    (r"\bwon['’]t\b", "will"),
    (r"(?<=\w)n['’]t\b| not\b| never\b| no longer\b", ""),
    (r"\bno\b", "some"),
)
NEGATIONS = (
    (r"\b(is|are|was|were|could|will|would|should|must|may)\b", r"\1 not"),
    (r"\b(is|are|was|were|could|would|should)\b", r"\1n't"),
    (r"\b(has|have|had)(?= been| \w+ed\b)", r"\1 not"),
    (r"\bcan\b", "cannot"),
    (r"\b(I|[Ww]e|[Yy]ou|[Tt]hey) (?=think|know|want|need|see|like|have a|believe|get|use)", r"\1 don't "),
    (
        r"(?<!was )(?<!ere )(?<!the )(?<!een )(?<!is )\b([a-z]+(?:[^aeiou]t|sh|ck|rm|rn|ow|in))ed\b",
        r"did not \1",
    ),
    (r"\b(said|took|made|became|came|went|gave|began|won)\b", r"never \1"),
)
NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,})?\b")
CLAUSE_BREAK = re.compile(
    r"[,;:] |[，；]| (?=(?:and|but|because|when|if|which|while|before|after|with|for|in|und|oder|mit|für) )"
)
