"""The command line. Each command imports what it needs, so that help appears at once."""

import gc
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from netlab.analysis.measures import MEASURES
from netlab.cli import ending
from netlab.descriptions import DESCRIPTIONS
from netlab.server.opening import Opening
from netlab.studies.defaults import COMPARISON, NOISE, Defaults

app = typer.Typer(
    help="Classification in networked data. With no command, `netlab [DATA...]` opens the app.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_DATA = "A name from `netlab datasets`, or files, a folder or an archive."
Data = Annotated[list[str], Argument(metavar="DATA...", help=_DATA)]
Label = Annotated[str | None, Option(metavar="COLUMN", help=DESCRIPTIONS["label"])]
Edges = Annotated[str | None, Option(metavar="TYPE,TYPE", help=DESCRIPTIONS["edges"])]
Seed = Annotated[int | None, Option(metavar="N", help=DESCRIPTIONS["seed"])]
Ratio = Annotated[float | None, Option(metavar="R", help=DESCRIPTIONS["ratio"])]
Known = Annotated[
    Path | None,
    Option(metavar="FILE", help="id,label rows, or one class's ids: the labels to show."),
]
OutputFile = Annotated[
    Path | None,
    Option(
        "-o", "--output", metavar="FILE", help="A .csv, .xlsx, .parquet, .graphml or .gexf file."
    ),
]
Set = Annotated[
    list[str] | None,
    Option(
        "--set",
        metavar="NAME=VALUE",
        help="Any other setting, as `netlab classify --help` lists them.",
    ),
]
Method = Annotated[str | None, Option(metavar="NAME", help=DESCRIPTIONS["method"])]
Methods = Annotated[str | None, Option(metavar="NAME,NAME", help="The methods to run.")]
Runs = Annotated[int | None, Option(metavar="N", help=DESCRIPTIONS["runs"])]
Protocol = Annotated[
    str | None,
    Option(metavar="all|paper", help=DESCRIPTIONS["protocol"]),
]
Workers = Annotated[
    int, Option(metavar="N", show_default=False, help="Processes to use. Default: one a core.")
]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
Timing = Annotated[
    bool, Option("--timing", help="Add each run's seconds, which vary between calls.")
]


_ALL_SETTINGS = "Settings for --set:\n\n" + "\n\n".join(
    f"{name}: {text}" for name, text in DESCRIPTIONS.items()
)


def _axis(study: Defaults, setting: str) -> str:
    """The help for a setting that a study takes several values of."""
    return f"{DESCRIPTIONS[setting]} Default: {','.join(map(str, study.axes[setting]))}."


@app.command("app")
def open_app(
    data: Annotated[list[str] | None, Argument(metavar="[DATA...]", help=_DATA)] = None,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int | None, Option(min=1, max=65535, help="Default: the first free from 8501.")
    ] = None,
    browser: Annotated[bool, Option(help="Open a browser window.")] = True,
    label: Label = None,
    edges: Edges = None,
    seed: Seed = None,
    assignments: Set = None,
) -> None:
    """Open the app. This is the default command."""
    from netlab.server import launch

    opening = Opening()
    if data or assignments or label or edges or seed:
        from netlab.cli import terminal

        opening = terminal.opening(
            data or [], assignments or [], label=label, edges=edges, seed=seed
        )
    launch.serve(opening, host, port, browser=browser)


@app.command(epilog=_ALL_SETTINGS)
def classify(
    data: Data,
    method: Method = None,
    validate: Annotated[
        bool,
        Option(
            "--validate",
            help="Also estimate the accuracy, or a ranking's hits, by cross-validation.",
        ),
    ] = False,
    rank: Annotated[
        str | None,
        Option(
            metavar="CLASS", help="List the unlabelled nodes, the likeliest of this class first."
        ),
    ] = None,
    report: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Also write an .html report: the estimate, the lift chart and the top with reasons.",
        ),
    ] = None,
    lc: Annotated[str | None, Option(metavar="NAME", help=DESCRIPTIONS["lc"])] = None,
    known: Known = None,
    ratio: Ratio = None,
    label: Label = None,
    edges: Edges = None,
    seed: Seed = None,
    assignments: Set = None,
    output_file: OutputFile = None,
) -> None:
    """Predict the missing labels: one row a node."""
    from netlab.cli.single_commands import Request

    request = Request(data, assignments or [], known, output_file)
    request.classify(
        validate,
        rank,
        report,
        label=label,
        edges=edges,
        seed=seed,
        method=method,
        lc=lc,
        ratio=ratio,
    )


@app.command()
def suggest(
    data: Data,
    count: Annotated[int, Option(metavar="N", help="How many nodes to list.")] = 10,
    method: Method = None,
    known: Known = None,
    ratio: Ratio = None,
    label: Label = None,
    edges: Edges = None,
    seed: Seed = None,
    assignments: Set = None,
    output_file: OutputFile = None,
) -> None:
    """List the nodes whose labels would help most, best first."""
    from netlab.cli.single_commands import Request

    request = Request(data, assignments or [], known, output_file)
    request.suggest(count, label=label, edges=edges, seed=seed, method=method, ratio=ratio)


@app.command()
def homophily(
    data: Data,
    test: Annotated[bool, Option("--test", help="Add a permutation test and its verdict.")] = False,
    method: Annotated[
        str | None,
        Option(
            metavar="NAME", help="Recommend edge types for this method, by cross-validating it."
        ),
    ] = None,
    known: Known = None,
    ratio: Ratio = None,
    label: Label = None,
    edges: Edges = None,
    seed: Seed = None,
    assignments: Set = None,
    output_file: OutputFile = None,
) -> None:
    """Score how well each edge type predicts the label: one row an edge type."""
    from netlab.cli.single_commands import Request

    request = Request(data, assignments or [], known, output_file)
    request.homophily(test, label=label, edges=edges, seed=seed, method=method, ratio=ratio)


@app.command()
def compare(
    data: Data,
    methods: Methods = None,
    ratios: Annotated[str | None, Option(metavar="R,R", help=_axis(COMPARISON, "ratio"))] = None,
    measure: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help=f"What to rank the methods by: {', '.join(MEASURES)}. Default: accuracy, or "
            "average_precision with a rare class.",
        ),
    ] = None,
    report: Annotated[
        Path | None, Option(metavar="FILE", help="Also write the finding and its chart as HTML.")
    ] = None,
    runs: Runs = None,
    protocol: Protocol = None,
    label: Label = None,
    edges: Edges = None,
    seed: Seed = None,
    assignments: Set = None,
    output_file: OutputFile = None,
    workers: Workers = -1,
    scheduler: Scheduler = None,
    timing: Timing = False,
) -> None:
    """Learning curves: one row a method, ratio and run. Several names are several networks."""
    from netlab.cli import study_commands

    study = study_commands.Request(
        data, assignments or [], output_file, workers, scheduler, timing, report
    )
    study.compare(
        measure,
        methods=methods,
        ratios=ratios,
        runs=runs,
        protocol=protocol,
        label=label,
        edges=edges,
        seed=seed,
    )


@app.command()
def noise(
    data: Data,
    methods: Methods = None,
    content_noise: Annotated[
        str | None, Option(metavar="P,P", help=_axis(NOISE, "content_noise"))
    ] = None,
    link_noise: Annotated[
        str | None, Option(metavar="Q,Q", help=_axis(NOISE, "link_noise"))
    ] = None,
    label_noise: Annotated[
        str | None, Option(metavar="S,S", help=_axis(NOISE, "label_noise"))
    ] = None,
    ratio: Ratio = None,
    runs: Runs = None,
    protocol: Protocol = None,
    label: Label = None,
    edges: Edges = None,
    seed: Seed = None,
    assignments: Set = None,
    output_file: OutputFile = None,
    workers: Workers = -1,
    scheduler: Scheduler = None,
    timing: Timing = False,
) -> None:
    """What noise costs: one row a method, noise level and run, on five snowball splits."""
    from netlab.cli import study_commands

    study = study_commands.Request(data, assignments or [], output_file, workers, scheduler, timing)
    levels = {"content_noise": content_noise, "link_noise": link_noise, "label_noise": label_noise}
    study.noise(
        methods=methods,
        ratio=ratio,
        runs=runs,
        protocol=protocol,
        label=label,
        edges=edges,
        seed=seed,
        **levels,
    )


@app.command()
def reproduce(
    paper: Annotated[Literal["netkit", "noise"], Argument()],
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="FOLDER", help="Default: PAPER-report.")
    ] = None,
    runs: Annotated[int | None, Option(metavar="N", help="Default: the paper's.")] = None,
    seed: Seed = None,
    workers: Workers = -1,
    scheduler: Scheduler = None,
) -> None:
    """Rerun a paper's study, and write an HTML report and CSV files of its tables beside ours."""
    from netlab.cli import study_commands

    study_commands.reproduce(
        paper, output or Path(f"{paper}-report"), workers, scheduler, runs=runs, seed=seed
    )


@app.command()
def datasets(output_file: OutputFile = None) -> None:
    """List the samples and the benchmarks."""
    from netlab.cli import single_commands

    single_commands.datasets(output_file)


def main(arguments: list[str] | None = None) -> None:
    """Run a command. One that cannot finish ends in one message."""
    # Collecting while the libraries load would take a third of the start.
    gc.set_threshold(100_000)
    words = sys.argv[1:] if arguments is None else arguments
    command = typer.main.get_command(app)
    if not words or words[0] not in {"-h", "--help", *getattr(command, "commands", ())}:
        words = ["app", *words]
    # The app's server handles signals itself.
    signals = () if words[0] == "app" else ending.STOP_SIGNALS
    with ending.one_message(signals):
        command.main(words, prog_name="netlab")
