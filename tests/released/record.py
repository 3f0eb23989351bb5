"""How `stored/` and `expected.json` were made. They stand for users' files: no later version remakes them.

With 0.1.0 (commit 486497b) checked out in RELEASE:

    PYTHONPATH=RELEASE/src:RELEASE python tests/released/record.py
"""

import json
import os
import random
import shutil
import subprocess
import sys
from contextlib import chdir
from itertools import permutations
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
import transformers
from cases import CASES, commands, succeed
from qelens.training.neural import aligner, w2ner
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
from typer.main import get_command

from qelens.cli.app import app, main
from qelens.training import adaptation, estimator_network
from tests.memories import write_memory
from tests.tiny_encoder import WIDTH, build_tiny_encoder

HERE = Path(__file__).resolve().parent

TEXTS = {
    "glossary.csv": "en,de,type\nbattery,Akku,product\nsaddle,Sattel,\n",
    "terms-job.tsv": """en\tde
the battery\tder Akku
the battery\tder Stuhl
the pump\tdie Pumpe
the valve\tder Hahn
the valve\tder Stuhl
the cable\tder Draht
the lever\tder Stock
the nozzle\tder Stuhl
""",
    "old.tsv": """en\tde
Wait for 15 days.\tWarten Sie 50 Tage.
Welcome back, {name}.\tWillkommen zurück.
Check the battery and the saddle.\tPrüfen Sie den Stuhl und den Sattel.
""",
    "sentences.txt": "检查基站\n更换天线和电缆\n",
}
TEXTS["new.tsv"] = TEXTS["old.tsv"] + "Wait for 15 days.\tWarten Sie 51 Tage.\n"
ANIMALS = {"the dog": "der Hund", "the bird": "der Vogel", "the fish": "der Fisch", "the bear": "der Bär"}
VERBS = {"eats": "frisst", "chases": "jagt"}
PLACES = {"today": "heute", "here": "hier", "again": "wieder", "often": "oft", "now": "jetzt"}
PREY = {"the cat": "die Katze", "the horse": "das Pferd", "the sheep": "das Schaf"}
PARTS = {"基站": "station", "天线": "antenna", "电缆": "cable"}
ACTIONS = {"检查": "check", "更换": "replace"}


def qelens(*arguments):
    sys.argv = ["qelens", *arguments]
    try:
        main()
    except SystemExit as stop:
        return subprocess.CompletedProcess(arguments, stop.code or 0)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def edits(count, seed):
    """Up to three words of each translation are the wrong animal."""
    chance = random.Random(seed)
    for _ in range(count):
        slots = (chance.choice(list(slot.items())) for slot in (ANIMALS, VERBS, PREY, PLACES))
        source, postedit = map(" ".join, zip(*slots, strict=True))
        words = postedit.split()
        for place in chance.sample([1, 2, 4], chance.choice([0, 0, 1, 3])):
            words[place] = ["Tiger", "Wolf", "Löwe"][place % 3]
        yield f"{source}\t{' '.join(words)}\t{postedit}\n"


def write_bert(folder):
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "and", "¶", "和"]
    pieces = [*words, *PARTS.values(), *ACTIONS.values(), *"".join([*PARTS, *ACTIONS])]
    tokenizer = Tokenizer(models.WordPiece({piece: n for n, piece in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=False)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    shape = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    config = transformers.BertConfig(vocab_size=len(pieces), pad_token_id=0, **shape)
    transformers.BertForMaskedLM(config).save_pretrained(folder)
    wrapped = transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, mask_token="[MASK]")
    wrapped.save_pretrained(folder)


def store_graph_and_baseline(scratch):
    write_memory(scratch / "memory.tsv", 90)
    for command in (
        f"graph build {scratch}/memory.tsv --glossary glossary.csv --fast -o terms.db",
        "graph add terms.db valve Hahn",
        "graph add terms.db cable Draht --status admitted",
        "graph add terms.db lever Stock --status forbidden",
        "graph reject terms.db gasket Dichtung",
        "graph reject terms.db nozzle",
        "score old.tsv --glossary glossary.csv --fast --baseline baseline.jsonl --update-baseline",
    ):
        succeed(qelens, command)
    checks = '[checks]\nplaceholder = "off"\nnumber = "minor"\n'
    write("settings/qelens.toml", f"pass_threshold = 50\n\n{checks}\n[type_weights]\nproduct = 3\n")


def store_quality_models(scratch):
    shutil.copytree(build_tiny_encoder(scratch / "tiny"), "encoder")
    os.environ["QELENS_ENCODER"] = str(scratch / "tiny/encoder")
    estimator_network.save_network(
        estimator_network.EstimatorNetwork(WIDTH), scratch / "tiny/encoder/estimator"
    )
    for name, count in (("animals.tsv", 12), (scratch / "edits.tsv", 400), (scratch / "more.tsv", 300)):
        write(name, "en\tde\tpostedit\n" + "".join(edits(count, count)))
    labelled = f"{scratch}/edits.tsv --label postedit"
    succeed(qelens, f"train estimator {labelled} -o estimator")
    succeed(qelens, f"train features {labelled} --source-size 8 --target-size 8 --fast -o features")
    write("calibrated/qelens.toml", "")
    options = "--label postedit --model features --fast --max-bad 5% --config calibrated/qelens.toml"
    succeed(qelens, f"calibrate {scratch}/more.tsv {options}")


def store_term_models(scratch):
    write_bert("bert")
    memory, tags = "zh\ten\n", ""
    for action in ACTIONS:
        for parts in [*permutations(PARTS, 1), *permutations(PARTS, 2)]:
            english = " and the ".join(PARTS[part] for part in parts)
            memory += f"{action}{'和'.join(parts)}\t{ACTIONS[action]} the {english}\n"
            marked = "和 O\n".join(f"{part[0]} B-part\n{part[1]} I-part\n" for part in parts)
            tags += f"{action[0]} O\n{action[1]} O\n{marked}\n"
    write("network.tsv", memory)
    write("tags.conll", tags)
    write(scratch / "parts.csv", "zh,en\n" + "".join(f"{zh},{en}\n" for zh, en in PARTS.items()))
    succeed(qelens, "train encoder network.tsv --lang zh --encoder bert -o domain-encoder")
    shutil.rmtree("bert")
    options = "--encoder domain-encoder --epochs 150"
    succeed(qelens, f"train ner tags.conll --dev tags.conll --lang zh {options} -o ner")
    succeed(qelens, f"train aligner network.tsv --glossary {scratch}/parts.csv {options} -o aligner")


if __name__ == "__main__":
    # Narrow networks, to keep the files small.
    estimator_network._HIDDEN = 16
    aligner._HIDDEN = 16
    w2ner.LEAN = w2ner.Sizes(32, 8, 16, 16, 0, 0, 0)
    adaptation._ROWS_FOR_FULL_RATE = 20
    torch.manual_seed(0)
    (HERE / "stored").mkdir()
    with TemporaryDirectory() as folder, chdir(HERE / "stored"):
        for name, text in TEXTS.items():
            write(name, text)
        for store in (store_graph_and_baseline, store_quality_models, store_term_models):
            store(Path(folder))
        with chdir(shutil.copytree(".", Path(folder, "copy"))):
            os.environ["QELENS_ENCODER"] = str(Path("encoder").resolve())
            expected = {case.__name__: case(qelens) for case in CASES} | {
                "commands": commands(get_command(app))
            }
    lines = (
        f"{json.dumps(name)}: {json.dumps(value, ensure_ascii=False)}" for name, value in expected.items()
    )
    write(HERE / "expected.json", "{\n" + ",\n".join(lines) + "\n}\n")
