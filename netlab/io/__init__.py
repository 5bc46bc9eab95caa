"""Reading networks: sources → files → tables → a Network.

``sources`` opens paths, folders and archives. ``formats`` turns files into tables. ``roles`` guesses
what each table and column is, ``reshaping`` makes plain tables of other shapes, ``fit`` checks the
guesses, and ``own_outputs`` takes netlab's predictions out. ``reading`` calls these in turn, and
``build`` makes the network by rules that all formats share.
"""

from netlab.io.build.assembly import assemble
from netlab.io.cells import guard
from netlab.io.files import File
from netlab.io.known import with_known
from netlab.io.options import OPTIONS, Columns
from netlab.io.questions import Question
from netlab.io.reading import read
from netlab.io.sources import Source

__all__ = [
    "OPTIONS",
    "Columns",
    "File",
    "Question",
    "Source",
    "assemble",
    "guard",
    "read",
    "with_known",
]
