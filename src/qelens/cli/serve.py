"""`qelens serve`: the HTTP service and its workbench."""

import gc
import secrets
import socket
import sys
from pathlib import Path
from typing import Annotated

import click

from qelens.cli import options as reading
from qelens.cli import scorer_options as scoring
from qelens.cli.console import note
from qelens.cli.parameters import Argument, Option
from qelens.errors import UsageError, needs_extra
from qelens.project import load_project

_SHORTEST_TOKEN = 16
_EXISTING = click.Path(exists=True, path_type=Path)


def serve(
    folder: Annotated[
        Path | None,
        Argument(
            help="A project's folder, or one file, to open as a job.",
            type=_EXISTING,
        ),
    ] = None,
    *,
    exclude: reading.Exclude = None,
    graph: scoring.GraphOption = None,
    model: scoring.ModelOption = None,
    ner: scoring.NerOption = None,
    fast: scoring.FastOption = False,
    config: scoring.ConfigOption = None,
    checks: scoring.CheckOption = None,
    pass_threshold: scoring.ThresholdOption = None,
    source_lang: reading.SourceLang = None,
    target_lang: reading.TargetLang = None,
    baseline: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            type=_EXISTING,
            help="Alarms that are dismissed in every job.",
        ),
    ] = None,
    workspace: Annotated[
        Path | None,
        Option(
            metavar="DIR",
            help="Where to keep the hidden folder of stored jobs.",
            show_default="beside the graph, or here",
        ),
    ] = None,
    record_unknown: Annotated[
        bool,
        Option(
            "--record-unknown",
            help="Add unknown terms to the graph's pending queue, each with an excerpt of its job.",
        ),
    ] = False,
    host: Annotated[
        str, Option(help="The address to listen on. Any but loopback needs a token.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    allow_host: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A name that clients reach the service by. Repeatable."),
    ] = None,
    token: Annotated[
        str | None,
        Option(envvar="QELENS_TOKEN", help="What clients must send. Safer in the environment."),
    ] = None,
) -> None:
    """Serve scores over HTTP, with a workbench for correcting jobs and deciding on terms."""
    with needs_extra("serve"):
        import uvicorn

        from qelens.server.app import create_app
        from qelens.server.guard import is_loopback
    from qelens.files.baseline import Baseline
    from qelens.workspace.intake import read_folder
    from qelens.workspace.schema import workspace_path
    from qelens.workspace.store import Workspace
    from qelens.workspace.workbench import Workbench

    hosts = [host, *(allow_host or [])]
    if not token and not all(map(is_loopback, hosts)):
        raise UsageError(
            "Other machines could reach this service, so it needs a token in QELENS_TOKEN. "
            'To make one: python -c "import secrets; print(secrets.token_urlsafe())"'
        )
    if token and not (len(token) >= _SHORTEST_TOKEN and all("!" <= character <= "~" for character in token)):
        raise UsageError(f"The token must be {_SHORTEST_TOKEN} or more ASCII characters, with no spaces.")
    project = load_project(config)
    graph, baseline = graph or project.graph, baseline or project.baseline
    if record_unknown and not graph:
        raise UsageError("--record-unknown needs --graph, whose queue takes the terms.")
    options = scoring.ScorerOptions(
        graph=graph, model=model, ner=ner, fast=fast or project.fast, config=config, checks=checks
    )
    languages = reading.Reading(source_lang or project.source_lang, target_lang)
    scorer = scoring.make_scorer(options, languages, pass_threshold, any_pair=True)
    if scorer.graph and source_lang and target_lang and not folder:
        scorer.graph.require_pair(source_lang, target_lang)
    if project.glossary:
        note(f"{project.glossary}: is checked only as far as `qelens graph import` has put it in the graph.")
    store = Workspace(workspace_path(graph, workspace))
    # A workspace that cannot be opened is an error now, and not in a reviewer's page.
    store.jobs()
    # A project may name a baseline that reviewers have yet to make.
    dismissals = Baseline(baseline, updating=not baseline.exists()) if baseline else None
    page = ""
    if folder:
        exclusions = reading.exclusions(exclude, project, config, [project.glossary, baseline])
        intake = read_folder(folder, languages.options(scorer.languages), exclusions, scorer)
        page = f"#review?job={Workbench(store, scorer).add_folder(secrets.token_hex(8), intake)}"
    app = create_app(
        scorer, store, baseline=dismissals, hosts=hosts, token=token, record_unknown=record_unknown
    )
    # The models live as long as the process, so the collector need not pause requests to walk them.
    gc.freeze()
    # While a job is being scored, each step of a request waits this long for the interpreter.
    sys.setswitchinterval(0.001)
    # No access log: a look-up has the user's words in its address.
    server = uvicorn.Server(uvicorn.Config(app, access_log=False, log_level="warning", ws="none"))
    with _listen(host, port) as listener:
        address = f"[{host}]" if ":" in host else host
        note(f"Serving on http://{address}:{listener.getsockname()[1]}/{page} (Ctrl-C stops it)")
        note(f"Jobs are kept in {store.path.parent}")
        server.run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise UsageError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port or --host."
        ) from error
    # Otherwise each answer waits 40 ms for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
