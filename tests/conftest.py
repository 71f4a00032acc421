import os
import shutil
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

import partseek
from partseek.datasets.solids import convert_to_mesh, create_box, create_cylinder, create_through_hole, translate_solid
from partseek.datasets.vault import generate_part, write_part, write_vault
from partseek_core.geometry.mesh import Mesh
from tests.support.helpers import FAMILIES, create_assembly_file, require_tool
from tests.support.servers import S3Server
from tests.support.service import Service

PDM_EXPORT = """File;Part no;Rev;Material;State;Mass;Link;Access groups
plate-30.stl;00123;A;Steel;Obsolete;0,5 kg;https://pdm.example.com/123;
plate-40.stl;00123;B;steel;Released;1,5 kg;javascript:alert(1);
plate-43.stl;00123;C;Unobtainium;In work;2 kg;;secret
plate-80.stl;123;A;Stainless steel;Released;12 kg;;
left.stl;7;A;Brass;Released;n/a;;
left again.obj;8;A;Brass;Released;;;secret
right.stl;9;A;Brass;Released;;;
large.stl;10;A;Brass;Released;;;
drive.3mf;11;A;;Released;;;secret
"""

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=20, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

MARKERS_BY_FIXTURE = {"ray": "ray", "s3": "s3", "chromium": "browser"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for fixture_name in MARKERS_BY_FIXTURE.keys() & item.fixturenames:
            item.add_marker(MARKERS_BY_FIXTURE[fixture_name])


@pytest.fixture(scope="session", autouse=True)
def s3_server(tmp_path_factory):
    """A server that is not started yet. Its address is set before anything else, because Ray's workers inherit it."""
    server = S3Server(tmp_path_factory.mktemp("s3"))
    with patch.dict(os.environ, server.environment):
        for name in [
            name for name in os.environ if name.startswith(("PARTSEEK_", "RAY_", "AWS_PROFILE", "AWS_SESSION"))
        ]:
            if name not in ("PARTSEEK_TEST_ALL", "PARTSEEK_DEEP_MODEL"):
                del os.environ[name]
        yield server
    if server.process:
        server.kill()


@pytest.fixture
def s3(s3_server, tmp_path, monkeypatch):
    require_tool(shutil.which("weed"), "SeaweedFS (`weed`) as its S3 server")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    if not s3_server.process:
        s3_server.start()
    return s3_server


@pytest.fixture(params=["disk", pytest.param("s3", marks=pytest.mark.s3)])
def store_url(request, tmp_path):
    return str(tmp_path / "store") if request.param == "disk" else request.getfixturevalue("s3").create_prefix()


@pytest.fixture(scope="module")
def ray():
    """A local Ray. While it is connected, every indexing run uses it."""
    from partseek_indexer.execution.ray_session import connect_ray

    with connect_ray(None, 2):
        yield


@pytest.fixture(scope="session")
def vault(tmp_path_factory):
    """Eight parts in each of six families, and one copy. Tests must not modify it."""
    directory = tmp_path_factory.mktemp("vault")
    write_vault(directory, 48, families=FAMILIES)
    shutil.copy(directory / "gear/gear-000.stl", directory / "gear/spare.stl")
    return directory


@pytest.fixture(scope="session")
def store(vault, tmp_path_factory):
    """A read-only store of `vault`, in three shards, with every method. Two parts of each family have no label."""
    directory = tmp_path_factory.mktemp("store")
    rows = [f"{family}/{family}-{number:03}.stl,{family}" for family in FAMILIES for number in range(2, 8)]
    (directory / "labels.csv").write_text("\n".join(["path,class", *rows]))
    partseek.index(
        vault, directory, labels=directory / "labels.csv", bof=True, lle=True, words=500, anchors=200, shard_parts=20
    )
    return directory


@pytest.fixture(scope="session")
def index(store):
    return partseek.open(store)


@pytest.fixture(scope="session")
def service(store):
    with Service(store) as started:
        yield started.wait_until_ready()


@pytest.fixture(scope="session")
def pdm(tmp_path_factory):
    """A directory with a `store` of plates of known sizes, an assembly, and the `pdm.csv` that describes them."""
    directory = tmp_path_factory.mktemp("pdm")
    chiral_part = convert_to_mesh(create_box(50, 30, 6) + translate_solid(create_cylinder(4, 25), 15, 8))
    meshes = {
        f"plate-{x}.stl": convert_to_mesh(create_box(x, 20, 5) - create_through_hole(3)) for x in (30, 40, 43, 80)
    } | {
        "left.stl": chiral_part,
        "left again.obj": Mesh(chiral_part.vertices[:, [1, 2, 0]] + 1000, chiral_part.faces),
        "right.stl": Mesh(-chiral_part.vertices, chiral_part.faces[:, ::-1]),
        "large.stl": Mesh(2 * chiral_part.vertices, chiral_part.faces),
        "new.stl": generate_part("shaft", 0),
    }
    for name, mesh in meshes.items():
        write_part(mesh, directory / "vault" / name)
    (directory / "vault/drive.3mf").write_bytes(
        create_assembly_file("3mf", wheel=(generate_part("gear", 0), 2), arm=(chiral_part, 1))
    )
    (directory / "pdm.csv").write_text(PDM_EXPORT)
    partseek.index(directory / "vault", directory / "store", metadata=directory / "pdm.csv", map_root="P:\\cad")
    return directory


@pytest.fixture(scope="session")
def small_vault_template(tmp_path_factory):
    """A directory with a `vault` of two parts in each of six families, and a `store` of it."""
    directory = tmp_path_factory.mktemp("small")
    write_vault(directory / "vault", 12, families=FAMILIES)
    partseek.index(directory / "vault", directory / "store")
    return directory


@pytest.fixture
def small_vault(small_vault_template, tmp_path):
    """A private vault of two parts in each of six families."""
    return shutil.copytree(small_vault_template / "vault", tmp_path / "vault")


@pytest.fixture
def small_store(small_vault_template, small_vault, tmp_path):
    """A private store with one snapshot of the parts in `small_vault`. Their fingerprints differ from its own."""
    return shutil.copytree(small_vault_template / "store", tmp_path / "store")
