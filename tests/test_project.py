"""The shape of the tree, and that the docs tell the truth."""

import ast
import re
import runpy
import shlex
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

import stomachion
from stomachion.families import FAMILIES, module_of
from stomachion.options.config import load_config
from stomachion.options.table import OPTIONS
from support import ROOT, run

PACKAGE = ROOT / "generator/stomachion"
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
LAYERS = [
    {"errors", "clock", "color", "datafiles", "schedule"},
    {"files", "geometry"},
    {"model", "scene", "mesh"},
    {"text"},
    {"options"},
    {"keywords"},
    {"solvers", "readers"},
    {"puzzles", "drawing", "formats"},
    {"families"},
    {"jobs"},
    {"products"},
    {"api"},
    {"__init__"},
    {"web"},
    {"cli"},
    {"__main__"},
]


def module_name(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


def imports():
    """Which of our modules each one imports, wherever in the file it does so."""
    paths = {module_name(path): path for path in PACKAGE.rglob("*.py")}
    graph = {name: set() for name in paths}
    for name, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module in paths:
                inner = [f"{node.module}.{alias.name}" for alias in node.names]
                graph[name] |= {each if each in paths else node.module for each in inner}
    return graph


def blocks(language):
    return [
        code for page in PAGES for code in re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]


def test_imports_point_one_way():
    level = {name: number for number, layer in enumerate(LAYERS) for name in layer}
    pairs = {
        tuple(f"{name}.__init__".split(".")[1] for name in (user, used))
        for user, all_used in imports().items()
        for used in all_used
    }
    assert {(user, used) for user, used in pairs if user != used and level[user] <= level[used]} == set()


def test_no_modules_import_each_other_in_a_circle():
    graph = imports()
    assert set(TopologicalSorter(graph).static_order()) == set(graph)


def test_the_verifier_uses_none_of_the_searches():
    graph, waiting, reached = imports(), [module_of(name, "verify").__name__ for name in FAMILIES], set()
    while waiting:
        reached.add(name := waiting.pop())
        waiting += graph[name] - reached
    assert [name for name in reached if re.search(r"\.(solvers|build)\b", name)] == []


def modules_with(pattern):
    paths = [path for path in PACKAGE.rglob("*.py") if re.search(pattern, path.read_text("utf-8"))]
    return {path.relative_to(PACKAGE).as_posix() for path in paths}


@pytest.mark.parametrize(("word", "folder"), [("heesch", "heesch"), ("chomp", "chomp"), ("hadamard", "exhibits")])
def test_a_family_is_named_only_in_its_folder_and_its_row(word, folder):
    named = {path for path in modules_with(f"(?i){word}") if not path.startswith(f"families/{folder}/")}
    assert named <= {"families/__init__.py"}


def test_nothing_tests_for_a_piece_set_by_name():
    assert modules_with(r"""(==|!=| in \(|startswith\() ?"(tangram|stomachion)["-]""") == set()


def test_no_page_command_or_product_lists_options_by_name():
    def listed(node):
        if isinstance(node, ast.Constant):
            return str(node.value).split()
        parts = getattr(node, "elts", None) or (node.args if isinstance(node, ast.Call) else [])
        return [getattr(part, "value", None) for part in parts if isinstance(part, ast.Constant)]

    lists = {
        path.relative_to(PACKAGE).as_posix()
        for folder in ("web", "cli", "products", "jobs")
        for path in (PACKAGE / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if len(names := listed(node)) > 2 and all(name in OPTIONS for name in names)
    }
    assert lists == {"web/embeds/feed.py"}  # the fixed format of a feed's ids


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_tables_are_current_and_its_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    assert runpy.run_path(ROOT / "docs/tables.py")["refreshed"](text) == text, "run `make docs`"
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^)]+)\)", text)):
        target = page.parent / target if target else page
        assert target.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_every_option_and_public_name_is_documented():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert [name for name in OPTIONS if f"\n| `{name}` |" not in text] == []
    assert [name for name in stomachion.__all__ if f"`{name}" not in text] == []


@pytest.mark.parametrize(
    "line", [line for code in blocks("sh") for line in code.splitlines() if re.match("stomachion (?!serve)", line)]
)
def test_a_command_in_the_docs_runs(line, tmp_path):
    result = run(*shlex.split(line)[1:], cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, b"")
    assert list(tmp_path.iterdir())


def test_the_code_settings_and_urls_in_the_docs_work(config_file, client):
    assert [subprocess.run([sys.executable, "-c", code]).returncode for code in blocks("python")] == [0] * len(
        blocks("python")
    )
    assert [load_config(config_file(text)).server.workers for text in blocks("toml")] == [4]
    text = "".join(page.read_text("utf-8") for page in PAGES)
    urls = re.findall(r"(?:`|host|8000)(/(?:embed|square|tangram)/[^`'\"\s{]+)", text)
    assert len(urls) > 8
    assert [url for url in urls if client.get(url).status_code != 200] == []
