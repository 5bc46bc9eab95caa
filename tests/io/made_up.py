"""Small tables, and helpers, that the tests of reading share."""

import numpy as np

PEOPLE = "id,team\n" + "".join(f"{n},{['red', 'blue', ''][n % 3]}\n" for n in range(1, 61))
NAMED = "id,name,team\n7,Ann,red\n8,Bo,blue\n9,Cy,\n10,Di,red\n"
RING = "".join(f"{n},{n % 60 + 1}\n{n},{(n + 6) % 60 + 1}\n" for n in range(1, 61))


def rows(*columns, header=""):
    lines = (",".join(map(str, row)) + "\n" for row in zip(*columns, strict=True))
    return header + "\n" * bool(header) + "".join(lines)


def size(network):
    return len(network), sum(map(len, network.edges.values()))


TOPICS = rows(np.repeat(range(1, 61), 2), np.tile([1, 2, 3, 2], 30), header="user_id,topic_id")


PAJEK = '*Vertices 3\n1 "Ann"\n2 "Bo"\n3 "Cy"\n*Edges\n1 2\n2 3\n'
