"""Reading networks: sources → files → tables → a Network.

``files`` opens paths, folders and archives. ``formats`` turns files into tables, ``roles`` settles
what each table and column is, and ``build`` applies the rules that all formats share. ``reading``
calls them in turn.
"""

from netlab.io.build.assembly import assemble
from netlab.io.cells import guard
from netlab.io.files import File, Source
from netlab.io.known import with_known
from netlab.io.options import OPTIONS, Columns
from netlab.io.reading import read

__all__ = [
    "OPTIONS",
    "Columns",
    "File",
    "Source",
    "assemble",
    "guard",
    "read",
    "with_known",
]
