import io
import zlib

from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from render.png import png_of, strip_of

WIDTH = 300  # enough for the checksum to wrap round
PALETTE = bytes(range(256)) * 3


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 9), st.randoms(use_true_random=True)), min_size=1))
def test_strips_join_into_the_png_of_the_whole(shapes):
    pixels = [rng.randbytes(WIDTH * height) for height, rng in shapes]
    images = [Image.frombytes("L", (WIDTH, len(data) // WIDTH), data) for data in pixels]
    png = png_of(list(map(strip_of, images)), PALETTE)
    Image.open(io.BytesIO(png)).verify()  # each chunk's checksum
    zlib.decompress(png[png.index(b"IDAT") + 4 : -16])  # the stream's, which Pillow lets pass
    whole = Image.open(io.BytesIO(png))
    assert (whole.tobytes(), bytes(whole.getpalette())) == (b"".join(pixels), PALETTE)
