"""Encoders of a few thousand random weights, with the two kinds of tokeniser."""

import string

import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from qelens.training.term_models.options import Training

LETTERS = [*string.ascii_lowercase, *string.digits, *".,¶基站路由器天线电缆请重启检查更换和的。"]
WORDS = ["the", "and", "in", "pain", "leg", "arm", "base", "station", "router", "antenna", "cable", "check"]
SHAPE = {"hidden_size": 32, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 32}


def save(folder, tokenizer, model_type, config_type, **special):
    torch.manual_seed(0)
    config = config_type(vocab_size=tokenizer.get_vocab_size(), pad_token_id=0, **SHAPE)
    model_type(config).save_pretrained(folder)
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **special).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    torch.set_num_threads(1)


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *LETTERS, *(f"##{c}" for c in LETTERS)]
    tokenizer = Tokenizer(models.WordPiece({p: n for n, p in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=False)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    folder = tmp_path_factory.mktemp("bert")
    return save(folder, tokenizer, transformers.BertForMaskedLM, transformers.BertConfig, mask_token="[MASK]")


@pytest.fixture(scope="session")
def tiny_xlmr(tmp_path_factory):
    pieces = ["<pad>", "<unk>", "<s>", "</s>", "<mask>", "▁", *(f"▁{word}" for word in WORDS), *LETTERS]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=1))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 3), ("<s>", 2), trim_offsets=False)
    types = transformers.XLMRobertaForMaskedLM, transformers.XLMRobertaConfig
    return save(tmp_path_factory.mktemp("xlmr"), tokenizer, *types, mask_token="<mask>")


@pytest.fixture(scope="session")
def training(tiny_bert):
    def make(**changes):
        return Training(
            **{"encoder": str(tiny_bert), "layers": 2, "trained_layers": 0, "epochs": 2} | changes
        )

    return make
