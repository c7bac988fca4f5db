"""A script's graph on the debugger's screen, with its table wherever there is room for that."""

from mazes.core.graph import network_of
from mazes.render.camera import Camera, closest
from mazes.render.graph_board import GraphBoard
from mazes.render.graphs import table
from mazes.render.text import Area, Frame
from mazes.tui.debug import layout
from mazes.tui.debug.layout import Layout

_VARIABLES = 40  # columns that they need beside the table
_PICTURE = 14  # lines that it needs above the table


def draw(
    frame: Frame, body: Area, camera: Camera, board: GraphBoard, table_only: bool, page: int
) -> Layout:
    """Returns where every other panel goes."""
    areas = layout.for_graph(body, lambda area: closest(board.maze, area, frame.display))
    spot = None
    width, height = table.width_of(board), len(network_of(board.maze).vertices) + 1
    picture, variables = areas.maze, areas.variables
    if table_only:
        spot = picture
    elif not board.columns:
        pass
    elif picture.height - height > _PICTURE and width <= picture.width:
        picture = picture._replace(height=picture.height - height - 1)
        spot = Area(picture.x, picture.y + picture.height + 1, picture.width, height)
    elif variables.x == body.x and height <= variables.height and width + _VARIABLES <= body.width:
        spot = variables._replace(x=body.x + body.width - width, width=width)
        areas = areas._replace(variables=variables._replace(width=body.width - width - 2))
    if not table_only:
        camera.draw(frame, picture, board, board.current)
    if spot:
        frame.put_all(spot, table.rows(board, spot[2:], frame.display, page))
    return areas
