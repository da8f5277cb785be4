"""A SmolLM2 model from the Hugging Face hub as an 8-bit GGUF file, made with NumPy alone."""

import json
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import hf_hub_download

_EIGHT_BIT = gguf.GGMLQuantizationType.Q8_0
_SHAPE = {
    "add_context_length": "max_position_embeddings",
    "add_embedding_length": "hidden_size",
    "add_feed_forward_length": "intermediate_size",
    "add_block_count": "num_hidden_layers",
    "add_head_count": "num_attention_heads",
    "add_head_count_kv": "num_key_value_heads",
    "add_layer_norm_rms_eps": "rms_norm_eps",
    "add_rope_freq_base": "rope_theta",
    "add_bos_token_id": "bos_token_id",
    "add_eos_token_id": "eos_token_id",
}
_ROTATED = {"q_proj": "num_attention_heads", "k_proj": "num_key_value_heads"}


def convert(repository, target):
    """The file appears whole or not at all."""
    config, tokenizer, chat = (
        json.loads(Path(hf_hub_download(repository, f"{name}.json")).read_bytes())
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    draft = target.with_suffix(".part")
    writer = gguf.GGUFWriter(draft, "llama")
    writer.add_name(repository)
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_chat_template(chat["chat_template"])
    for method, key in _SHAPE.items():
        getattr(writer, method)(config[key])
    _describe_tokens(writer, tokenizer)
    names = gguf.TensorNameMap(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for key, values in _tensors(hf_hub_download(repository, "model.safetensors")):
        layer = key.removesuffix(".weight")
        if heads := _ROTATED.get(layer.rpartition(".")[2]):
            values = values[_paired_rows(len(values), config[heads])]
        name = f"{names[layer]}.weight"
        if values.ndim == 2:
            writer.add_tensor(name, gguf.quantize(values, _EIGHT_BIT), raw_dtype=_EIGHT_BIT)
        else:
            writer.add_tensor(name, values)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    draft.replace(target)


def _describe_tokens(writer, tokenizer):
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    kinds = [gguf.TokenType.NORMAL] * len(tokens)
    for added in tokenizer["added_tokens"]:
        if added["special"]:
            kinds[added["id"]] = gguf.TokenType.CONTROL
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_add_bos_token(False)
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    writer.add_token_merges([" ".join(pair) if isinstance(pair, list) else pair for pair in merges])


def _tensors(path):
    """A safetensors file is the length of a JSON header, the header, and then the data."""
    content = np.memmap(path, mode="r")
    start = 8 + int(content[:8].view("<u8")[0])
    header = json.loads(content[8:start].tobytes())
    header.pop("__metadata__", None)
    for key, entry in header.items():
        if entry["dtype"] != "BF16":
            raise ValueError(f"{key} is {entry['dtype']}, and only BF16 is read")
        first, last = (start + offset for offset in entry["data_offsets"])
        # A bfloat16 is the top half of a float32.
        widened = np.asarray(content[first:last]).view("<u2").astype(np.uint32) << 16
        yield key, widened.view(np.float32).reshape(entry["shape"])


def _paired_rows(rows, heads):
    """Transformers rotates row i of a head with row i + half; llama.cpp rotates neighbours."""
    return np.arange(rows).reshape(heads, 2, -1).transpose(0, 2, 1).ravel()
