"""Make a PDF of different mazes, and then the answer key.

mazes worksheet --count 10 --size 20x28 -o class.pdf
mazes worksheet --count 24 --size 8x10..30x40 --per-page 2 -o book.pdf
mazes worksheet --mask heart --title "Year 4" --paper letter -o hearts.pdf
mazes worksheet --mask-text HELLO --landscape -o hello.pdf
"""

from argparse import ArgumentParser, Namespace

from mazes.cli import options, output
from mazes.core.errors import count
from mazes.formats import book, pdf
from mazes.making import series

_IN_A_RANGE = 12  # mazes, which fills every page


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="FILE.pdf")
    about = f"mazes (default: one page of them, or {_IN_A_RANGE} for a range of sizes)"
    add("--count", type=options.number(int, 1, 1000), metavar="N", help=about)
    about = "mazes on a page (default: 1)"
    add("--per-page", type=int, choices=book.PER_PAGE, default=1, help=about)
    add("--landscape", action="store_true", help="turn the pages on their side")
    add("--title", default="Maze", help="at the top of each page")
    add("--paper", type=str.lower, choices=pdf.PAPERS, default="a4", help="default: a4")
    options.add_making(parser)
    parser.conflict_handler = "resolve"  # so that --size can be replaced with one that takes two
    about = "in cells, or a range such as 8x10..30x40 (default: what fills the page)"
    add = parser.add_argument_group("size").add_argument
    add("--size", dest="sizes", type=series.parse_sizes, metavar="WxH[..WxH]", help=about)


def run(args: Namespace) -> int:
    args.size, last = args.sizes or (None, None)
    layout = book.BookLayout(args.title, args.per_page, args.landscape, args.paper)
    recipe = layout.settle(options.recipe(args))
    number = args.count or (args.per_page if args.size == last else _IN_A_RANGE)
    with options.prints_to_stderr():
        book.save(recipe, args.output, number, layout, last)
    if args.seed is None:
        output.say(f"To repeat this: --seed {recipe.seed}")
    output.say(f"Wrote {args.output}: {count(number, 'maze')}, then the answer key.")
    return 0
