"""A replay of the bingo game for `aoc site`: a frame for each draw, up to the last win."""

from ..day04 import Game

WIDTH = 600
ACROSS, MOST_BOARDS = 10, 200
STYLE = """<style>
text { font-family: system-ui, sans-serif; text-anchor: middle; dominant-baseline: central; fill: #26303a }
rect { fill: #e6e3da } .marked { fill: #a9c4b0 } .won .marked { fill: #6fa583 }
.first .marked { fill: #f0bf3c } .last .marked { fill: #f29582 }
.first > .edge, .last > .edge { fill: none; stroke: #b8860b; stroke-width: .16 } .last > .edge { stroke: #d1432b }
@media (prefers-color-scheme: dark) {
  text { fill: #eef0f6 } rect { fill: #232a3d } .marked { fill: #33584a } .won .marked { fill: #3f8563 }
  .first .marked { fill: #94700e } .last .marked { fill: #a8402e } .first > .edge { stroke: #f0bf3c }
}</style>"""


def frames(game: Game) -> int:
    return max(game.wins)[0] + 2  # frame 0 comes before any draw


def draw(game: Game, frame: int) -> tuple[str, str]:
    """The caption and the SVG after `frame` draws."""
    turns = {board: turn for turn, board in game.wins}
    winners = {"first": min(game.wins)[1], "last": max(game.wins)[1]}

    def drawn(board: int) -> set[int]:
        """A board that has won stays as it was then, so that its score can be read off it."""
        return set(game.draws[: min(frame, turns.get(board, frame) + 1)])

    won = {board for board in turns if turns[board] < frame}
    boards = len(game.cells) // game.size**2
    caption = f"Draw {frame} is {game.draws[frame - 1]}." if frame else "No number is drawn yet."
    caption += f" {len(won)} of {boards} boards {'has' if len(won) == 1 else 'have'} won."
    shapes = []
    for x, (rank, board) in zip((30, 330), winners.items()):
        outcome = f"score {game.score(turns[board], board)}" if board in won else "still playing"
        caption += f" The {rank} winner is board {board + 1}, with {outcome}." if board in won else ""
        shapes += [
            f'<text x="{x + 120}" y="16" font-size="20">{rank.title()} to win: board {board + 1}</text>',
            grid(game, board, drawn(board), rank if board in won else "", x, 40, 240),
            f'<text x="{x + 120}" y="306" font-size="22" font-weight="bold">{outcome}</text>',
        ]
    shown, pitch = min(boards, MOST_BOARDS), WIDTH / min(max(boards, 4), ACROSS)
    for board in range(shown):
        row, column = divmod(board, ACROSS)
        style = next((rank for rank in winners if winners[rank] == board), "won") if board in won else ""
        shapes.append(grid(game, board, drawn(board), style, (column + 0.06) * pitch, 340 + row * pitch, pitch * 0.88))
    caption += f" The first {shown} boards are drawn." if shown < boards else ""
    height = 340 + pitch * -(-shown // ACROSS)
    return (
        caption,
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}">{STYLE}{"".join(shapes)}</svg>',
    )


def grid(game: Game, board: int, drawn: set[int], style: str, x: float, y: float, side: float) -> str:
    """One board, in units of a cell. Numbers are left out where they would be too small to read."""
    cells = []
    for index, number in enumerate(game.board(board)):
        row, column = divmod(index, game.size)
        mark = ' class="marked"' if number in drawn else ""
        cells.append(f'<rect x="{column}.05" y="{row}.05" width=".9" height=".9" rx=".12"{mark}/>')
        if side / game.size > 20:
            size = min(0.45, 1.3 / len(str(number)))
            cells.append(f'<text x="{column}.5" y="{row}.5" font-size="{size:.2f}">{number}</text>')
    if style in ("first", "last"):
        cells.append(f'<rect class="edge" x="-.08" y="-.08" width="{game.size}.16" height="{game.size}.16" rx=".2"/>')
    return (
        f'<g class="{style}" transform="translate({x:.1f} {y:.1f}) scale({side / game.size:.3f})">{"".join(cells)}</g>'
    )
