"""Still pictures of the board, for slides, notebooks, worksheets and thumbnails."""

from honeygrid.drawing.board import board_svg
from honeygrid.drawing.pixels import board_pixels

__all__ = ["board_pixels", "board_svg"]
