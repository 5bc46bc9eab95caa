"""The kinds of file that netlab knows and does not read, each with the way to a file that it does."""

from netlab.io.formats.kinds import OLE, XML, RefusedFormat, in_zip, xml_root

_DOT_COMMENTS = r"(?:\s|//.*+|#.*+|/\*(?s:.*?)\*/)*+"
_VIA_GEPHI = "Open it in Gephi, and export it as GEXF"
_AS_CSV = "Copy its tables into a spreadsheet, and save each as CSV"
_FROM_UCINET = "In UCINET, export it to Excel or as a Pajek file"

UNREAD = [
    RefusedFormat(
        "a Graphviz DOT file",
        (".dot", ".gv"),
        "Convert it to GML with Graphviz's gv2gml, or open it in Gephi and export it as GEXF",
        signature=rf"""{_DOT_COMMENTS}(?i:(strict\s+)?(di)?graph)(\s*"[^"]*"|\s+\w+)?\s*\{{(?!['}}])""",
    ),
    RefusedFormat(
        "a UCINET DL file",
        (".dl",),
        f"{_FROM_UCINET}; or open it in Gephi, and export it as GEXF",
        signature=r"(?i:\s*dl[\s,:]+(n[rcm]?\s*=\s*\d|format\s*=|n \d+[\s,]+(format|labels|data)))",
    ),
    RefusedFormat("a UCINET data set", (".##h", ".##d"), _FROM_UCINET),
    RefusedFormat(
        "a VNA file of UCINET's NetDraw",
        (".vna",),
        _VIA_GEPHI,
        signature=r"(?i:\s*\*(node|tie) (data|properties)\s)",
    ),
    RefusedFormat("a GDF file", (".gdf",), _VIA_GEPHI, signature=r"(?i:\s*nodedef>)"),
    RefusedFormat("a Tulip file", (".tlp",), _VIA_GEPHI, signature=r'\(tlp "'),
    RefusedFormat(
        "a DIMACS file",
        (".dimacs", ".col", ".clq"),
        "Open it with igraph, and write it as GraphML",
        signature=r"(?:c(?: .*+)?\r?\n)*+p (?:edge|col|sp|max|min|tw) \d+ \d+",
    ),
    RefusedFormat("a GAL file of spatial weights", (".gal",), "In GeoDa or PySAL, save it as GWT"),
    RefusedFormat("a TGF file", (".tgf",), "Open it in yEd, and save it as GraphML"),
    RefusedFormat("an LGL file", (".lgl",), "Open it with igraph, and write it as GraphML"),
    RefusedFormat(
        "a Gephi project",
        (".gephi",),
        "In Gephi, choose File, Export, Graph file, and save it as GEXF",
        signature=in_zip("Project_xml"),
    ),
    RefusedFormat(
        "a Cytoscape session",
        (".cys",),
        "In Cytoscape, choose File, Export, Network to File, and save it as GraphML",
        signature=in_zip("CytoscapeSession"),
    ),
    RefusedFormat(
        "a Cytoscape network in XGMML or CX",
        (".xgmml", ".cx", ".cx2"),
        "Open it in Cytoscape, and export the network as GraphML",
        signature=xml_root("graph")
        + r'[^>]*(?i:xgmml)|\s*\[\s*\{\s*"(numberVerification|metaData|CXVersion)"',
    ),
    RefusedFormat(
        "a file of multinet's",
        (".mpx",),
        "Save its sections ACTORS and EDGES as two CSV files, each with a header",
        signature=r"(?:\s|--.*+)*+#(TYPE|VERSION|LAYERS|ACTORS|ACTOR ATTRIBUTES)\b",
    ),
    RefusedFormat(
        "an R data file",
        (".rds", ".rdata", ".rda"),
        "In R, save each table with write.csv, or a graph with igraph's write_graph as GraphML",
        signature=r"RD[XA][23]\n|X\n\0\0\0[\2\3]",
    ),
    RefusedFormat(
        "a Stata file",
        (".dta",),
        "In Stata, save it with export delimited",
        signature="<stata_dta>",
    ),
    RefusedFormat(
        "an SPSS file", (".sav", ".zsav", ".por"), "In SPSS, save it as CSV", signature=r"\$FL[23]@"
    ),
    RefusedFormat("a SAS file", (".sas7bdat", ".xpt"), "In SAS, save it as CSV with proc export"),
    RefusedFormat(
        "an SQLite database",
        (".sqlite", ".sqlite3", ".db"),
        "Export its tables of nodes and edges as CSV, for example with sqlite3 -header -csv",
        signature=r"SQLite format 3\0",
    ),
    RefusedFormat(
        "a single NumPy array",
        (".npy",),
        "Save the arrays together with numpy.savez, or give them to Network.from_scipy",
        signature=r"\x93NUMPY",
    ),
    RefusedFormat(
        "a Python pickle",
        (".pkl", ".pickle", ".gpickle", ".pt", ".pth", ".joblib"),
        "Opening one can run any code. If you trust it, load it in Python, and use "
        "Network.from_networkx, from_pandas or from_scipy",
        signature=r"\x80[\2-\5]|" + in_zip(r".*data\.pkl"),
    ),
    RefusedFormat(
        "a MATLAB file of version 7.3",
        (),
        "In MATLAB, save it again with the option -v7",
        signature=r"MATLAB 7\.3 MAT-file",
    ),
    RefusedFormat(
        "an HDF5 file",
        (".h5", ".hdf5", ".h5ad"),
        "Save its tables as CSV or Parquet, or its arrays with numpy.savez",
        signature=r"\x89HDF\r\n",
    ),
    RefusedFormat(
        "an Arrow or Feather file",
        (".feather", ".arrow"),
        "Load it with pandas, and save it as Parquet",
        signature=r"ARROW1\0",
    ),
    RefusedFormat(
        "a Word or other text document",
        (".docx", ".doc", ".odt", ".rtf"),
        _AS_CSV,
        signature=rf"{in_zip('word/')}|{OLE}|\{{\\rtf",
        may_hold_edges=False,
    ),
    RefusedFormat(
        "a presentation", (".pptx", ".odp"), _AS_CSV, signature=in_zip("ppt/"), may_hold_edges=False
    ),
    RefusedFormat("a PDF document", (".pdf",), _AS_CSV, signature=r"%PDF-\d", may_hold_edges=False),
    RefusedFormat(
        "an HTML page",
        (".html", ".htm"),
        f"{_AS_CSV}. If it came from a link to a data file, download the raw file instead",
        signature=xml_root("(?i:html|head|body|table|meta)") + r"|\s*(?i:<!doctype html)",
        may_hold_edges=False,
    ),
    RefusedFormat(
        "an image",
        (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".svg"),
        "Export the data behind it, as CSV or GraphML, from the program that drew it",
        signature=r"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM(?s:....)\0{4}|RIFF(?s:....)WEBP|"
        + xml_root("svg"),
        may_hold_edges=False,
    ),
    RefusedFormat(
        "a pointer to a file in Git LFS",
        (),
        "Fetch the file itself with git lfs pull",
        signature=r"version https://git-lfs",
    ),
    RefusedFormat(
        "an archive of another kind than zip, tar or gzip",
        (".7z", ".rar", ".bz2", ".xz", ".zst"),
        "Unpack it first",
        signature=r"7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd",
    ),
    # These two come last, as many of the kinds above are such files too.
    RefusedFormat(
        "an archive whose name does not say so",
        (),
        "Unpack it, or end its name in .zip, .tar or .gz",
        signature=in_zip("") + r"|\x1f\x8b\x08|(?s:.{257})ustar[\0 ]",
        may_hold_edges=False,
    ),
    RefusedFormat(
        "XML of another kind than GraphML or GEXF",
        (),
        "Export its data as CSV or GraphML from the program that made it",
        signature=XML,
        may_hold_edges=False,
    ),
]
