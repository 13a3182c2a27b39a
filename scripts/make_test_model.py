"""Convert SmolLM2-135M-Instruct to the GGUF file that tests load into llama-server.

The model is large enough to chat and far too small to be an assistant.
Usage: make_test_model.py OUTPUT.gguf
"""

import argparse
import json
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401 (teaches NumPy the bfloat16 that the weights are stored in)
import numpy as np
from huggingface_hub import snapshot_download
from numpy.typing import NDArray
from safetensors.numpy import load_file

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"
REVISION = "12fd25f77366fa6b3b4b768ec3050bf629380bac"
FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]

# GGUF's name for each dimension, and the key of config.json that holds it.
DIMENSIONS = {
    "vocab_size": "vocab_size",
    "context_length": "max_position_embeddings",
    "block_count": "num_hidden_layers",
    "embedding_length": "hidden_size",
    "feed_forward_length": "intermediate_size",
    "attention.head_count": "num_attention_heads",
    "attention.head_count_kv": "num_key_value_heads",
}

Weights = NDArray[np.float32]


class Checkpoint:
    """A Llama-family model in Hugging Face's layout."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.config = self.read("config.json")
        self.head_size: int = self.config["hidden_size"] // self.config["num_attention_heads"]

    def read(self, name: str) -> dict[str, Any]:
        content: dict[str, Any] = json.loads((self.folder / name).read_bytes())
        return content

    def describe(self, writer: gguf.GGUFWriter) -> None:
        for key, source in DIMENSIONS.items():
            writer.add_uint32(f"llama.{key}", self.config[source])
        writer.add_rope_dimension_count(self.head_size)
        writer.add_rope_freq_base(self.config["rope_theta"])
        writer.add_layer_norm_rms_eps(self.config["rms_norm_eps"])

    def copy_vocabulary(self, writer: gguf.GGUFWriter) -> None:
        writer.add_tokenizer_model("gpt2")
        writer.add_tokenizer_pre("smollm")
        pieces, _, kinds = zip(*gguf.BpeVocab(self.folder).all_tokens(), strict=True)
        added = self.read("tokenizer.json")["added_tokens"]
        control = {token["id"] for token in added if token["special"]}
        writer.add_token_list(pieces)
        writer.add_token_types(
            [gguf.TokenType.CONTROL if i in control else kind for i, kind in enumerate(kinds)]
        )
        gguf.SpecialVocab(self.folder, load_merges=True).add_to_gguf(writer, quiet=True)
        writer.add_add_bos_token(False)

    def copy_weights(self, writer: gguf.GGUFWriter) -> None:
        rename = gguf.TensorNameMap(gguf.MODEL_ARCH.LLAMA, self.config["num_hidden_layers"])
        for source, stored in sorted(load_file(self.folder / "model.safetensors").items()):
            layer = rename[source.removesuffix(".weight")]
            weights = stored.astype(np.float32)
            if layer.endswith((".attn_q", ".attn_k")):
                weights = self.pair_rotary_rows(weights)
            kind = gguf.GGMLQuantizationType["Q8_0" if weights.ndim == 2 else "F32"]
            writer.add_tensor(f"{layer}.weight", gguf.quantize(weights, kind), raw_dtype=kind)

    def pair_rotary_rows(self, weights: Weights) -> Weights:
        """Put rows that rotate together side by side, where llama.cpp looks for them."""
        halves = weights.reshape(-1, 2, self.head_size // 2, weights.shape[1])
        return halves.swapaxes(1, 2).reshape(weights.shape)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    output: Path = parser.parse_args().output
    folder = snapshot_download(REPOSITORY, revision=REVISION, allow_patterns=FILES)
    checkpoint = Checkpoint(Path(folder))

    # An interrupted run must not leave a file that looks finished.
    output.parent.mkdir(parents=True, exist_ok=True)
    unfinished = output.with_suffix(".part")
    writer = gguf.GGUFWriter(unfinished, "llama")
    checkpoint.describe(writer)
    checkpoint.copy_vocabulary(writer)
    checkpoint.copy_weights(writer)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    unfinished.replace(output)


if __name__ == "__main__":
    main()
