"""Each hub model's revision, and the files of it that are used.

A file has its size and the digest that the hub names it by: SHA-256 for a large file, and git's
SHA-1 for a small one.
"""

from collections.abc import Mapping
from typing import NamedTuple


class File(NamedTuple):
    size: int
    digest: str


class Pin(NamedTuple):
    revision: str
    files: Mapping[str, File]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files.values())


PINS = {
    "Xenova/all-MiniLM-L6-v2": Pin(
        "751bff37182d3f1213fa05d7196b954e230abad9",
        {
            "onnx/model_quantized.onnx": File(
                22_972_370, "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
            ),
            "tokenizer.json": File(711_661, "c17ed520ed8438736732a54957a69306b8822215"),
        },
    ),
    "sentence-transformers/all-MiniLM-L6-v2": Pin(
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        {
            "1_Pooling/config.json": File(190, "d1514c3162bbe87b343f565fadc62e6c06f04f03"),
            "config.json": File(612, "72b987fd805cfa2b58c4c8c952b274a11bfd5a00"),
            "config_sentence_transformers.json": File(
                116, "fd1b291129c607e5d49799f87cb219b27f98acdf"
            ),
            "model.safetensors": File(
                90_868_376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"
            ),
            "modules.json": File(349, "952a9b81c0bfd99800fabf352f69c7ccd46c5e43"),
            "sentence_bert_config.json": File(53, "59d594003bf59880a884c574bf88ef7555bb0202"),
            "special_tokens_map.json": File(112, "e7b0375001f109a6b8873d756ad4f7bbb15fbaa5"),
            "tokenizer.json": File(466_247, "cb202bfe2e3c98645018a6d12f182a434c9d3e02"),
            "tokenizer_config.json": File(350, "c79f2b6a0cea6f4b564fed1938984bace9d30ff0"),
        },
    ),
    "sentence-transformers/all-mpnet-base-v2": Pin(
        "e8c3b32edf5434bc2275fc9bab85f82640a19130",
        {
            "1_Pooling/config.json": File(190, "4e09f293dfe90bba49f87cfe7996271f07be2666"),
            "config.json": File(571, "b9fd4298819da011007a6a4ceb728c860914fc88"),
            "config_sentence_transformers.json": File(
                116, "fd1b291129c607e5d49799f87cb219b27f98acdf"
            ),
            "model.safetensors": File(
                437_971_872, "78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658"
            ),
            "modules.json": File(349, "952a9b81c0bfd99800fabf352f69c7ccd46c5e43"),
            "sentence_bert_config.json": File(53, "4eb670bb4e7f34e9031acec2b86d39e5c921198e"),
            "special_tokens_map.json": File(239, "378d4fa393d5eaccf69c437a20f1cda6ac65c14d"),
            "tokenizer.json": File(466_021, "7c8e194053bc80e27e19bb2125469e4f289ab2b3"),
            "tokenizer_config.json": File(363, "20ae1276042f43d1c80f4f7b7f084a8704592c1d"),
        },
    ),
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": Pin(
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        {
            "1_Pooling/config.json": File(190, "d1514c3162bbe87b343f565fadc62e6c06f04f03"),
            "config.json": File(645, "c06d5b49495f044e6380e68a60538be17a6bd5d1"),
            "config_sentence_transformers.json": File(
                122, "b974b349cb2d419ada11181750a733ff82f291ad"
            ),
            "model.safetensors": File(
                470_641_600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"
            ),
            "modules.json": File(229, "f7640f94e81bb7f4f04daf1668850b38763a13d9"),
            "sentence_bert_config.json": File(53, "5fd10429389515d3e5cccdeda08cae5fea1ae82e"),
            "special_tokens_map.json": File(239, "2ea7ad0e45a9d1d1591782ba7e29a703d0758831"),
            "tokenizer.json": File(
                9_081_518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"
            ),
            "tokenizer_config.json": File(526, "3c1b565ae10a15a1d0c31096f834af2fd9359e91"),
        },
    ),
    "google/siglip-base-patch16-224": Pin(
        "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
        {
            "config.json": File(432, "54bbd19bf5ee8f3dad513be4042dfa5dd9d85f15"),
            "model.safetensors": File(
                812_672_320, "2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8"
            ),
            "tokenizer.json": File(2_399_357, "6d6fd0bd6cc263099dc98e4fa383f90c9baa3521"),
        },
    ),
    "openai-community/gpt2": Pin(
        "607a30d783dfa663caf39e06633721c8d4cfcd7e",
        {
            "model.safetensors": File(
                548_105_171, "248dfc3911869ec493c76e65bf2fcf7f615828b0254c12b473182f0f81d3a707"
            ),
            "tokenizer.json": File(1_355_256, "4b988bccc9dc5adacd403c00b4704976196548f8"),
        },
    ),
}
