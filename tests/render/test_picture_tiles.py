import io

from PIL import Image

from engines.pictures.decks import Decks
from render.pictures import BADGE, BADGE_WIDTH, COLUMNS, GAP, PictureTile, draw_picture_grid

BLUR = 4  # pixels, from JPEG


def test_no_part_of_a_drawing_is_where_its_number_goes(tmp_path):
    deck = Decks(tmp_path).get("mashups")
    corner = (GAP + BLUR, GAP + BLUR, GAP + BADGE_WIDTH - BLUR, GAP + BADGE - BLUR)
    for card in deck.ids[::8]:
        drawn = draw_picture_grid(deck, COLUMNS, [PictureTile(card, "")], tallest=220)
        darkest, _ = Image.open(io.BytesIO(drawn)).convert("L").crop(corner).getextrema()
        assert darkest > 200, card
