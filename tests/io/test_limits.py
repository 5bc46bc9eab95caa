"""Input past a limit is refused by name, in a process that has little memory to waste."""

import subprocess
import sys

import pytest

CAP = 3 * 2**30
SETUP = f"""
import gzip, io, resource, zipfile
import numpy as np, pandas as pd, psutil, pyarrow as pa, pyarrow.parquet, scipy.sparse as sp
import netlab, netlab.experiment.classification
from netlab.io import File
netlab.classify(netlab.load("karate"), "wvrn-rl")
cap = psutil.Process().memory_info().vms + {CAP}
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))

def declared_zip():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("edges.csv", "a,b")
        archive.filelist[0].file_size = 5 * 2**30
    return stream.getvalue()

def hub(nodes):
    return netlab.Network.from_pandas(
        pd.DataFrame({{"id": range(nodes), "class": np.arange(nodes) % 2, "town": "x", "age": np.arange(nodes)}})
    )

def attempt(work):
    try:
        work()
    except netlab.NetlabError as error:
        print(error)
"""
REFUSALS = {
    "netlab.load(File('big.csv', bytes(2**30 + 1)))": "bytes in an upload",
    "netlab.load(File('big.zip', declared_zip()))": "4 GB unpacked",
    "netlab.load(File('big.xlsx', declared_zip()))": "4 GB unpacked",
    "netlab.load(File('big.csv.gz', gzip.compress(bytes(2**24)) * 300))": "GB",
    "netlab.load(File('big.net', b'*Vertices 20000001'))": "20,000,000 nodes",
    "netlab.load(File('big.csv', b'1\\n' * 130_000_000))": "100,000,000",
    "netlab.Network.from_scipy(sp.coo_array((20_000_001,) * 2), [])": "20,000,000 nodes",
    "netlab.load('generated:nodes=10000000,degree=30')": "100,000,000 edges",
    "netlab.load(File('nodes.csv', b'id,class\\n' + b''.join(b'%d,c%d\\n' % (i, i % 1001) for i in range(5000))))": "1,000 classes",
    "netlab.classify(hub(20_000), 'wvrn-rl', edges='shares:town')": "100,000,000 edges",
    "netlab.classify(hub(100_001), 'wvrn-rl', edges='nearest:5')": "100,000 nodes",
    "netlab.classify(netlab.Network.from_scipy(sp.coo_array((10**6,) * 2), np.arange(10**6) % 1000), 'wvrn-rl')": "GB of memory",
}


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
@pytest.mark.slow
def test_each_limit_is_refused_by_name_under_a_memory_cap():
    script = SETUP + "".join(f"attempt(lambda: {work})\n" for work in REFUSALS)
    messages = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    for message, (work, limit) in zip(messages, REFUSALS.items(), strict=True):
        assert limit in message, work
