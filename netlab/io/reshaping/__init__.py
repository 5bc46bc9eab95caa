"""Tables of other shapes, turned into plain ones of nodes and of edges."""
