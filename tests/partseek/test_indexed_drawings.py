"""Drawings as documents of a vault: indexing, links to models, searches and access rules."""

import os
import shutil
from io import BytesIO

import ezdxf
import numpy as np
import pytest
from PIL import Image

import partseek
from partseek.datasets.sketches import simulate_three_view_sketches
from partseek.datasets.vault import generate_part, write_part
from partseek_core.formats.pdf import render_pdf_page
from partseek_core.storage.repository import SnapshotRepository
from partseek_core.utils.errors import VaultError
from partseek_indexer import snapshot_builder
from partseek_indexer.drawings import view_scores
from partseek_indexer.extraction import batch_processor
from partseek_query.ranking.method import QueryContext
from partseek_query.ranking.sheet_matching import SheetMatching
from partseek_query.search.drawing_results import read_indexed_query
from tests.support.cli import invoke_cli
from tests.support.helpers import encode_image
from tests.support.indexed_drawings import INVOICE_WORD, create_drawing_page, create_invoice_page, encode_pdf
from tests.support.indexing import load_manifest, read_groups
from tests.support.republishing import republish_snapshot
from tests.support.service import Service, create_bearer_header, format_access_file, serve_in_process
from tests.support.views import open_view

MODEL_FAMILIES = {
    "drive/arm.stl": "lever",
    "drive/fork.stl": "clevis",
    "drive/case.stl": "housing",
    "secret/support.stl": "bracket",
    "drive/wheel.stl": "gear",
}
METADATA = "path,part_number,revision\ndrive/fork.stl,PN-204,B\nsecret/support.stl,PN-305,A\ndrive/wheel.stl,PN-406,A\n"
ORPHAN_FAMILY = "pillow-block"
ORPHAN_PATH = "drive/arm holder.pdf"  # its name is similar to that of a model which it does not show


def encode_drawing(family, **fields):
    return encode_pdf(create_drawing_page(generate_part(family, 0), **fields))


def create_model_file(family, directory):
    return write_part(generate_part(family, 0), directory / "query.stl")


def list_result_paths(results):
    return [result.path for result in results]


def fail_test(*_):
    pytest.fail("the run repeated work")


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    """A directory with a `vault` of models, drawings and other documents, and its `store`."""
    root = tmp_path_factory.mktemp("drawings")
    vault = root / "vault"
    for path, family in MODEL_FAMILIES.items():
        write_part(generate_part(family, 0), vault / path)
    orphan_page = create_drawing_page(generate_part(ORPHAN_FAMILY, 0), title="Holder", note="Anodise turquoise")
    contents = {
        "drive/PDF/Arm.pdf": encode_drawing("lever"),
        "inbox/d1.pdf": encode_drawing("clevis", part_number="PN-204"),
        "inbox/d2.pdf": encode_drawing("housing"),
        "inbox/d3.pdf": encode_drawing("bracket", part_number="PN-305"),
        "secret/d4.pdf": encode_drawing("gear", part_number="PN-406"),
        ORPHAN_PATH: encode_pdf(orphan_page, create_invoice_page(), orphan_page),
        "inbox/invoice.pdf": encode_pdf(create_invoice_page()),
        "inbox/photo.jpg": encode_image(np.full((64, 64), 90, np.uint8), "JPEG"),
    }
    for path, data in contents.items():
        (vault / path).parent.mkdir(exist_ok=True)
        (vault / path).write_bytes(data)
    profile = ezdxf.new()
    profile.modelspace().add_lwpolyline([(0, 0), (100, 0), (100, 30), (40, 60), (0, 60)], close=True)
    profile.saveas(vault / "inbox/profile.dxf")
    (root / "pdm.csv").write_text(METADATA)
    partseek.index(vault, root / "store", metadata=root / "pdm.csv", shard_parts=4)
    return root


@pytest.fixture(scope="module")
def index(directory):
    return partseek.open(directory / "store")


@pytest.fixture(scope="module")
def service(directory):
    """A service whose token `guest` may not see the directory `secret`."""
    rules = {"drive/": ["*"], "inbox/": ["*"], "secret/": ["staff"]}
    (directory / "access.toml").write_text(format_access_file({"ada": ["staff"], "guest": []}, rules))
    with serve_in_process(directory / "store", access=directory / "access.toml") as started:
        yield started


@pytest.fixture
def private_store(directory, tmp_path):
    return shutil.copytree(directory / "store", tmp_path / "store")


@pytest.fixture
def sheet_vault(tmp_path):
    """A private vault with one drawing."""
    (tmp_path / "vault").mkdir()
    (tmp_path / "vault/d.pdf").write_bytes(encode_drawing("lever"))
    return tmp_path / "vault"


class TestIndexing:
    def test_report_counts_drawings_apart_from_parts_and_other_documents(self, directory):
        report = partseek.report(directory / "store")

        assert (report.parts, report.drawings, report.files) == (5, 7, 12)
        assert report.skipped_types == {".jpg": 1, "(not a drawing)": 1}
        assert (report.failures, report.without_geometry) == ([], [])

    def test_drawing_has_its_title_block_as_metadata(self, index):
        part = index.part("inbox/d1.pdf")

        assert (part.document_type, part.page_count) == ("drawing", 1)
        assert {"part_number": "PN-204", "material": "Brass", "revision": "A"}.items() <= part.metadata.items()

    def test_drawing_is_found_by_its_text(self, index):
        assert list_result_paths(index.search(text="turquoise")) == [ORPHAN_PATH]

    def test_text_of_other_documents_and_pages_is_not_found(self, index):
        assert index.search(text=INVOICE_WORD) == []

    def test_thumbnail_shows_the_sheet(self, index):
        pixels = np.asarray(Image.open(BytesIO(index.thumbnail("inbox/d1.pdf"))).convert("L"))

        assert 0.01 < (pixels < 200).mean() < 0.5

    def test_checkpoints_have_drawings_text_but_no_other(self, sheet_vault, tmp_path, monkeypatch):
        def stop_run(*_):
            raise VaultError("stopped")

        (sheet_vault / "invoice.pdf").write_bytes(encode_pdf(create_invoice_page()))
        monkeypatch.setattr(snapshot_builder, "check_failures", stop_run)
        with pytest.raises(VaultError):
            partseek.index(sheet_vault, tmp_path / "store")

        content = b"".join(path.read_bytes() for path in (tmp_path / "store").rglob("*.npz"))
        assert b"Break sharp edges" in content
        assert INVOICE_WORD.encode() not in content

    def test_unchanged_vault_is_not_read_or_compared_again(self, directory, private_store, monkeypatch):
        monkeypatch.setattr(batch_processor, "load_files", fail_test)
        monkeypatch.setattr(view_scores, "_compare_views", fail_test)

        report = partseek.index(directory / "vault", private_store)

        assert (report.unchanged, report.removed, report.skipped_types["(not a drawing)"]) == (12, 0, 1)
        assert partseek.open(private_store).part("inbox/d2.pdf").models == ["drive/case.stl"]

    def test_drawing_that_is_overwritten_by_another_document_is_removed(self, sheet_vault, tmp_path):
        partseek.index(sheet_vault, tmp_path / "store")
        (sheet_vault / "d.pdf").write_bytes(encode_pdf(create_invoice_page()))

        report = partseek.index(sheet_vault, tmp_path / "store")

        assert (report.drawings, report.removed, report.failed) == (0, 1, 0)

    def test_other_and_unreadable_documents_do_not_stop_a_run(self, sheet_vault, tmp_path):
        for number in range(12):
            (sheet_vault / f"invoice-{number}.pdf").write_bytes(encode_pdf(create_invoice_page()))
            (sheet_vault / f"truncated-{number}.pdf").write_bytes(b"%PDF-1.4")

        report = partseek.index(sheet_vault, tmp_path / "store")

        assert (report.drawings, report.skipped, report.failed) == (1, 12, 12)
        assert "not a readable PDF" in report.failures[0].cause

    def test_drawing_behind_a_cover_page_is_indexed(self, sheet_vault, tmp_path):
        page = create_drawing_page(generate_part("lever", 0))
        (sheet_vault / "d.pdf").write_bytes(encode_pdf("BT /F 9 Tf 90 100 Td (Lever) Tj ET", page, page))

        partseek.index(sheet_vault, tmp_path / "store")

        assert partseek.open(tmp_path / "store").part("d.pdf").page_count == 2

    def test_each_page_of_a_tiff_file_is_read(self, tmp_path):
        pdf = encode_pdf(*(create_drawing_page(generate_part("lever", 0), note=note) for note in ("Deburr", "Anodise")))
        first, second = (Image.fromarray(render_pdf_page(pdf, page_index, 1700)) for page_index in range(2))
        (tmp_path / "vault").mkdir()
        first.save(tmp_path / "vault/SCAN.TIF", save_all=True, append_images=[second])

        partseek.index(tmp_path / "vault", tmp_path / "store")

        assert [result.page_count for result in partseek.open(tmp_path / "store").search(text="anodise")] == [2]

    def test_excluded_drawing_leaves_the_store(self, directory, private_store):
        def is_stored(content):
            return any(content in path.read_bytes() for path in private_store.rglob("*.npy"))

        view = open_view(private_store)
        pages = view.shards.read_asset(
            view.catalogue.find_occurrence(ORPHAN_PATH, requires_geometry=False).address, "sheet_pages"
        )
        assert (is_stored(pages), is_stored(b"turquoise")) == (True, True)

        partseek.index(directory / "vault", private_store, exclude=ORPHAN_PATH)
        invoke_cli("snapshots", "gc", "--keep", 1, "--grace-hours", 0, "--store", private_store)

        assert (is_stored(pages), is_stored(b"turquoise")) == (False, False)

    def test_row_of_a_native_drawing_describes_its_pdf(self, sheet_vault, tmp_path):
        (tmp_path / "pdm.csv").write_text("path,status,groups\nd.SLDDRW,Released,staff\nd.SLDPRT,In work,design\n")

        partseek.index(sheet_vault, tmp_path / "store", metadata=tmp_path / "pdm.csv")

        assert partseek.open(tmp_path / "store").part("d.pdf").metadata["status"] == "Released"
        assert read_groups(tmp_path / "store") == {"d.pdf": "staff"}

    def test_existing_store_gains_drawings_only_on_request(self, sheet_vault, tmp_path):
        store = tmp_path / "store"
        partseek.index(sheet_vault, store, include="*.stl")
        sources = load_manifest(store).sources.model_copy(update={"formats": ["stl"], "include": []})
        republish_snapshot(SnapshotRepository(store), sources=sources)

        before = partseek.index(sheet_vault, store)
        after = partseek.index(sheet_vault, store, add_formats=True)

        assert (before.drawings, after.drawings) == (0, 1)
        assert any("--add-formats" in note for note in before.notes)

    def test_drawings_are_in_no_class_and_no_fitted_model(self, directory, index):
        assert sum(part_class.parts for part_class in index.classes()) == len(MODEL_FAMILIES)
        assert {model.fitted_part_count for model in load_manifest(directory / "store").models.values()} == {5}

    def test_drawings_are_not_duplicates(self, directory):
        assert invoke_cli("duplicates", "--store", directory / "store", "--json").stdout == ""


class TestLinks:
    @pytest.mark.parametrize(
        ("drawing", "model"),
        [
            pytest.param("drive/PDF/Arm.pdf", "drive/arm.stl", id="name"),
            pytest.param("inbox/d1.pdf", "drive/fork.stl", id="part number"),
            pytest.param("inbox/d2.pdf", "drive/case.stl", id="geometry"),
        ],
    )
    def test_drawing_and_model_list_each_other(self, index, drawing, model):
        assert (index.part(drawing).models, index.part(model).drawings) == ([model], [drawing])

    def test_command_line_shows_the_links_of_a_part(self, directory):
        assert "inbox/d1.pdf" in invoke_cli("part", "drive/fork.stl", "--store", directory / "store").stdout

    def test_similar_name_with_another_shape_is_no_link(self, index):
        assert index.part(ORPHAN_PATH).models == []

    def test_later_revision_of_a_model_does_not_supersede_its_drawing(self, index):
        assert list_result_paths(index.browse(where="part_number=PN-204", latest=True, kind="drawing")) == [
            "inbox/d1.pdf"
        ]


class TestSearch:
    def test_model_represents_its_drawing(self, index, tmp_path):
        results = index.search(create_model_file("lever", tmp_path), top=100)

        assert (results[0].path, results[0].drawings) == ("drive/arm.stl", ["drive/PDF/Arm.pdf"])
        assert set(list_result_paths(results)) == {*MODEL_FAMILIES, ORPHAN_PATH, "inbox/profile.dxf"}

    def test_drawing_without_a_model_outranks_other_models(self, index, tmp_path):
        results = index.search(create_model_file(ORPHAN_FAMILY, tmp_path))

        assert results[0].path == ORPHAN_PATH
        assert [result.score for result in results] == sorted((result.score for result in results), reverse=True)

    def test_pages_of_results_continue_each_other(self, service):
        def list_page(offset, top):
            response = service.search(token="ada", like="drive/arm.stl", offset=offset, top=top)
            return [result["path"] for result in response.json()["results"]]

        assert list_page(0, 2) + list_page(2, 3) + list_page(5, 5) == list_page(0, 10)

    def test_kind_model_omits_drawings(self, index):
        assert set(list_result_paths(index.search(like="drive/arm.stl", kind="model"))) == set(MODEL_FAMILIES)

    def test_model_finds_its_drawing(self, directory):
        arguments = ["--like", "drive/fork.stl", "--kind", "drawing", "--store", directory / "store", "--json"]

        ((results,),) = [[line["results"]] for line in invoke_cli("search", *arguments).parse_json_lines()]

        assert results[0]["path"] == "inbox/d1.pdf"
        assert {result["document_type"] for result in results} == {"drawing"}

    def test_sketches_find_a_drawing(self, index):
        images = simulate_three_view_sketches(generate_part("clevis", 0), np.random.default_rng(0))

        results = index.search([("s.png", encode_image(image)) for image in images], kind="drawing")

        assert results[0].path == "inbox/d1.pdf"

    def test_drawing_finds_another_drawing(self, index):
        query = ("q.pdf", encode_drawing("housing", title="Another title"))

        assert index.search(query, kind="drawing")[0].path == "inbox/d2.pdf"

    def test_indexed_drawing_is_the_same_query_as_its_file(self, directory, index):
        by_path = index.search(like="inbox/d2.pdf")
        by_file = index.search(directory / "vault/inbox/d2.pdf")

        assert by_path[0].path == "drive/case.stl"
        assert by_path == by_file

    def test_filters_apply_to_drawings(self, index):
        results = index.search(like="drive/arm.stl", kind="drawing", where="part_number=PN-305")

        assert list_result_paths(results) == ["inbox/d3.pdf"]

    @pytest.mark.parametrize("options", [{"method": "manifold"}, {"mirror": False}, {"unlike": "drive/fork.stl"}])
    def test_option_for_models_is_refused_with_kind_drawing(self, index, options):
        with pytest.raises(partseek.InputError, match="finds only models"):
            index.search(like="drive/arm.stl", kind="drawing", **options)


class TestShortlist:
    @pytest.mark.parametrize("name", ["drive/fork.stl", "inbox/d1.pdf"])
    def test_shortlist_has_the_matching_drawing_and_only_allowed_rows(self, directory, name):
        view = open_view(directory / "store")
        shard, row = view.catalogue.find_occurrence("inbox/d1.pdf", requires_geometry=False).address
        method = SheetMatching(shortlist_size=2)
        query = method.encode_query(read_indexed_query(view, name, ()), QueryContext(view.snapshot, view.catalogue))
        all_rows = np.ones(view.snapshot.shards[shard].row_count, bool)
        other_rows = np.arange(len(all_rows)) != row

        shortlist, filtered_shortlist = (
            method.select_candidates(view.snapshot, query, shard, allowed, 1) for allowed in (all_rows, other_rows)
        )

        assert len(shortlist) == len(filtered_shortlist) == 2 < other_rows.sum()
        assert row in shortlist
        assert row not in filtered_shortlist


class TestPartitions:
    @pytest.fixture(scope="class")
    @staticmethod
    def gateway(directory):
        environment = os.environ | {"PARTSEEK_GATEWAY_TOKEN": "a-secret-of-the-tests"}
        store = directory / "store"
        with (
            Service(store, "--partition", "0/2", environment=environment) as first,
            Service(store, "--partition", "1/2", environment=environment) as second,
        ):
            replicas = [f"--replica={partition.wait_until_ready().url}" for partition in (first, second)]
            with Service(store, *replicas, environment=environment) as started:
                yield started.wait_until_ready()

    @pytest.mark.parametrize("kind", [None, "drawing"])
    @pytest.mark.parametrize("like", ["inbox/d1.pdf", "drive/fork.stl"])
    def test_results_equal_those_of_one_process(self, gateway, index, like, kind):
        results = partseek.connect(gateway.url).search(like=like, kind=kind)

        assert results
        assert results == index.search(like=like, kind=kind)

    def test_page_image_equals_that_of_one_process(self, gateway, index, service):
        url = f"/v1/parts/{index.part(ORPHAN_PATH).part}/pages/2"

        response = gateway.http.get(url)

        assert response.status_code == 200
        assert response.content == service.http.get(url, headers=create_bearer_header("ada")).content


class TestService:
    def test_each_drawing_page_is_served(self, index, service):
        url = f"/v1/parts/{index.part(ORPHAN_PATH).part}/pages"

        responses = [service.http.get(f"{url}/{page}", headers=create_bearer_header("guest")) for page in (1, 2, 3)]

        assert [response.status_code for response in responses] == [200, 200, 404]
        assert Image.open(BytesIO(responses[1].content)).width >= 2000

    def test_page_of_a_hidden_drawing_is_not_found(self, index, service):
        url = f"/v1/parts/{index.part('secret/d4.pdf').part}/pages/1"

        assert service.http.get(url, headers=create_bearer_header("guest")).status_code == 404

    @pytest.mark.parametrize("kind", [{}, {"kind": "drawing"}, {"kind": "model"}])
    def test_links_reveal_no_hidden_document(self, service, kind):
        for_staff, for_guest = (
            service.search(token=token, like="drive/wheel.stl", **kind) for token in ("ada", "guest")
        )

        assert "secret" in for_staff.text
        assert for_guest.json()["results"]
        assert "secret" not in for_guest.text

    def test_drawing_of_a_hidden_model_is_a_result_of_its_own(self, service):
        results = service.search(token="guest", like="drive/arm.stl").json()["results"]

        assert [result["models"] for result in results if result["path"] == "inbox/d3.pdf"] == [[]]

    def test_snapshot_counts_only_visible_drawings(self, service):
        assert service.http.get("/v1/snapshot", headers=create_bearer_header("guest")).json()["drawings"] == 6
