"""What is declared, and where the test tools fetch it from."""

import runpy
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
LINES = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
REQUIRED = [Requirement(line) for line in LINES if not line.startswith("#")]


def allows(system, machine, name, version):
    platform = {"sys_platform": system, "platform_machine": machine}
    applying = [r for r in REQUIRED if not r.marker or r.marker.evaluate(platform)]
    named = [requirement for requirement in applying if requirement.name == name]
    return bool(named) and all(version in requirement.specifier for requirement in named)


def test_every_dependency_has_a_floor_for_make_test_floors_to_try():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [Requirement(r) for extra in project["optional-dependencies"].values() for r in extra]
    floored = {r.name for r in REQUIRED + extras if ">=" in str(r.specifier)}
    assert {r.name for r in REQUIRED + extras} - floored == {"segviz"}


def test_a_release_with_no_wheel_for_a_platform_is_ruled_out_only_there():
    assert not allows("darwin", "x86_64", "numba", "0.63")
    for other in [("linux", "x86_64"), ("darwin", "arm64"), ("win32", "AMD64")]:
        assert allows(*other, "numba", "0.63")


def test_uv_is_given_pips_indexes_and_the_environment_wins():
    uv_settings = runpy.run_path(ROOT / ".ci" / "install.py")["uv_settings"]
    settings = uv_settings(
        ":env:.index-url='file:///mine?a=b'\n"
        "global.index-url='file:///shared'\n"
        "global.find-links='\\n/a\\n/b'\n"
        "install.extra-index-url='file:///c file:///d'\n"
    )
    assert settings["UV_INDEX_URL"] == "file:///mine?a=b"
    assert settings["UV_FIND_LINKS"] == "/a,/b"
    assert settings["UV_EXTRA_INDEX_URL"] == "file:///c file:///d"
