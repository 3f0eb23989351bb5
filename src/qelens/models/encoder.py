"""Running the multilingual encoder: texts in, one vector for each word piece out."""

import multiprocessing
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
import numpy as np
import onnxruntime
import tokenizers
from numpy.typing import NDArray
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers

from qelens.errors import ModelError
from qelens.models.directory import read_config
from qelens.models.encoder_check import check_files
from qelens.parallel import available_cores, chunked
from qelens.text.languages import base_language
from qelens.text.markup import MASK

Item = TypeVar("Item")

KIND = "encoder"
GRAPH_FILE = "layers.onnx"
VOCABULARY_FILE = "vocab.txt"
EMBEDDINGS_FILE = "embeddings.npy"
SCALES_FILE = "embedding_scales.npy"

# A longer text is read in windows, each of which sees this many pieces beyond both its ends.
_WINDOW = 222
_OVERLAP = 16
_PIECES_IN_A_BATCH = 256
_PIECES_REMEMBERED = 16_000

# LaBSE has no pieces for typographic punctuation. A placeholder is read as one neutral sign.
_STAND_INS = {"[“”„‟]": '"', "[‘’‚‛`]": "'", "[–—―]": "-", "…": "...", f"{MASK}+": "*"}


class EncoderConfig(msgspec.Struct, frozen=True):
    """`name` stands for the weights: an estimator runs only on the encoder that it was trained on."""

    name: str
    layers: int
    languages: str

    def knows(self, language: str) -> bool:
        """Whether the encoder was trained on the language of this tag."""
        return base_language(language) in self.languages.split()


class Encoding(NamedTuple):
    """A text's word pieces: their ids, their (start, end) in code points, and their states."""

    ids: NDArray[np.int64]
    offsets: NDArray[np.int64]
    states: NDArray[np.float32]


class Layers:
    """What the encoder and the second reader both load: a tokenizer, 8-bit embeddings and a network."""

    def __init__(self, directory: Path, name: str, tokenizer_in: Callable[[Path], Tokenizer]) -> None:
        with ThreadPoolExecutor(2) as background:
            checked = background.submit(check_files, directory, name)
            session = background.submit(open_session, directory / GRAPH_FILE)
            self.tokenizer = tokenizer_in(directory)
            checked.result()
            self._session = session.result()
        self.embeddings = np.load(directory / EMBEDDINGS_FILE, mmap_mode="r")
        self._scales = np.load(directory / SCALES_FILE)

    def pieces(self, text: str) -> tokenizers.Encoding:
        # Half a surrogate pair is no text to the tokenizer; "?" keeps the offsets.
        return self.tokenizer.encode(text.encode(errors="replace").decode(), add_special_tokens=False)

    def run(self, ids: NDArray[np.int64]) -> Sequence[NDArray[np.float32]]:
        embeddings = self.embeddings[ids] * self._scales[ids][..., None]
        outputs: Sequence[NDArray[np.float32]] = self._session.run(None, {"embeddings": embeddings})
        return outputs


@contextmanager
def naming_damage(directory: Path, model: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The runtime and the tokenizer raise no narrower type.
        raise ModelError(
            f"{directory}: {model} is damaged: {error}. Delete the folder and run: qelens download"
        ) from error


class Encoder:
    """A converted encoder folder, ready to run. Safe to share between threads."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.config = read_config(directory, KIND, EncoderConfig)
        with naming_damage(directory, "the encoder"):
            self._layers = Layers(directory, self.config.name, _word_piece_tokenizer)
            tokenizer = self._layers.tokenizer
            if tokenizer.id_to_token(len(self._layers.embeddings) - 1) is None:
                raise ValueError(f"{VOCABULARY_FILE} is cut short")
        self._ends = np.array([tokenizer.token_to_id(piece) for piece in ("[CLS]", "[SEP]")])
        self._recent: OrderedDict[str, Encoding] = OrderedDict()
        self._recent_pieces = 0
        self._lock = threading.Lock()
        self.threads = default_threads()

    @property
    def width(self) -> int:
        return int(self._layers.embeddings.shape[1])

    def encode(self, texts: Sequence[str]) -> list[Encoding]:
        """One encoding a text, which is the same whatever else is in the call. A piece takes 3 KB."""
        with self._lock:
            known = {text: self._recent[text] for text in texts if text in self._recent}
            new = [text for text in dict.fromkeys(texts) if text not in known]
            known.update(zip(new, self._encode(new), strict=True))
            self._remember(known)
        return [known[text] for text in texts]

    def _encode(self, texts: list[str]) -> list[Encoding]:
        encodings = [self._split(text) for text in texts]
        windows = [window for encoding in encodings for window in _windows(encoding)]
        run_by_length(self._fill, windows, lambda window: len(window.ids), self.threads)
        return encodings

    def _split(self, text: str) -> Encoding:
        pieces = self._layers.pieces(text)
        offsets = np.array(pieces.offsets, np.int64).reshape(-1, 2)
        return Encoding(
            np.array(pieces.ids, np.int64), offsets, np.empty((len(offsets), self.width), np.float32)
        )

    def _fill(self, windows: list["_Window"]) -> None:
        ids = np.pad(np.stack([window.ids for window in windows]), [(0, 0), (1, 1)])
        ids[:, [0, -1]] = self._ends
        (batch,) = self._layers.run(ids)
        for window, states in zip(windows, batch, strict=True):
            window.states[:] = states[1 + window.skipped :][: len(window.states)]

    def _remember(self, encodings: dict[str, Encoding]) -> None:
        for text, encoding in encodings.items():
            self._recent_pieces += 0 if text in self._recent else len(encoding.ids) + 1
            self._recent[text] = encoding
            self._recent.move_to_end(text)
        while self._recent_pieces > _PIECES_REMEMBERED:
            self._recent_pieces -= len(self._recent.popitem(last=False)[1].ids) + 1


def default_threads() -> int:
    # Worker processes already take a core each.
    return 1 if multiprocessing.parent_process() else min(available_cores(), 16)


def run_by_length(
    run: Callable[[list[Item]], None], items: Iterable[Item], length: Callable[[Item], int], threads: int
) -> None:
    """Only items of one length share a batch, so no padding can touch a result or waste time."""
    by_length = defaultdict(list)
    for item in items:
        by_length[length(item)].append(item)
    batches = [
        batch
        for size in sorted(by_length, reverse=True)
        for batch in chunked(by_length[size], max(1, _PIECES_IN_A_BATCH // size))
    ]
    pool = ThreadPoolExecutor(threads)
    try:
        list(pool.map(run, batches))
    finally:
        pool.shutdown(cancel_futures=True)


def open_session(path: Path, threads: int = 1) -> onnxruntime.InferenceSession:
    """By default it stays on the calling thread: whole batches in parallel beat a split matrix product."""
    # For a runtime that was imported before qelens, and for Windows builds that ignore the environment.
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


class _Window(NamedTuple):
    """Pieces to read together, and where the states go of all but the first `skipped` of them."""

    ids: NDArray[np.int64]
    skipped: int
    states: NDArray[np.float32]


def _windows(encoding: Encoding) -> Iterator[_Window]:
    length = len(encoding.ids)
    cuts = np.linspace(0, length, -(-length // _WINDOW) + 1, dtype=int)
    for start, end in pairwise(cuts):
        first = max(0, start - _OVERLAP)
        yield _Window(encoding.ids[first : end + _OVERLAP], start - first, encoding.states[start:end])


def _word_piece_tokenizer(directory: Path) -> Tokenizer:
    tokenizer = Tokenizer(models.WordPiece.from_file(str(directory / VOCABULARY_FILE), unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.Sequence(
        [
            normalizers.NFC(),
            *(normalizers.Replace(Regex(signs), plain) for signs, plain in _STAND_INS.items()),
            normalizers.BertNormalizer(lowercase=False),
        ]
    )
    # WordPiece takes a longer run, such as a Thai clause, for one unknown word.
    short_runs = pre_tokenizers.Split(Regex(".{100}"), "isolated")
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.BertPreTokenizer(), short_runs])
    return tokenizer
