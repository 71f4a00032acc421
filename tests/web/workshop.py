"""A small vault with one of everything that the page shows, and a service that runs in the tests' process."""

import socket
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import uvicorn

import partseek
from partseek.datasets.solids import convert_to_mesh, create_box, create_through_hole, repeat_grid
from partseek.datasets.vault import generate_part, write_part
from partseek_core.geometry.mesh import Mesh
from partseek_core.storage.repository import SnapshotRepository
from partseek_query.service.server import ServiceSettings, create_service_app
from tests.support.assemblies import Workspace, create_step_part
from tests.support.brep import create_step_assembly
from tests.support.helpers import create_assembly_file
from tests.support.indexed_drawings import create_drawing_page, encode_pdf
from tests.support.similar_parts import apply_random_pose, create_bar, create_bracket, create_washer

SMALL_WASHER = "washers/ISO7089_Plain_Washer_Normal_Series_Zinc_Plated_M3.stl"
LARGE_WASHER = "washers/ISO7089_Plain_Washer_Normal_Series_Zinc_Plated_M10.stl"
BRACKET = "brackets/released/bracket-b.stl"
BRACKET_DRAWING = "drawings/bracket-b.pdf"
_SUPPLIER_COUNT = 51  # one more than a facet lists
_METADATA = [
    "Path;Part no;Rev;State;Material;Mass;Unit cost;Annual quantity;Link;Supplier",
    "archive/bracket-a.stl;1001;A;Obsolete;Steel;0,5 kg;;;;",
    f"{BRACKET};1001;B;Released;Steel;0,5 kg;10;100;javascript:alert(1);",
    "brackets/angle.stl;1002;A;Released;Steel;0,5 kg;12;50;;",
    "brackets/left hand.stl;1003;A;Released;Steel;0,5 kg;;;;",
    "plates/plate-60.stl;2001;A;Released;Brass;2 kg;;;;",
    "plates/plate-80.stl;2002;A;Released;Stainless steel;3 kg;;;;",
    *(f"pins/pin-{number}.stl;3001;A;Released;Steel;;;;;Maker {number}" for number in range(_SUPPLIER_COUNT)),
]


def create_plate(length):
    """Return a plate with four holes of diameter 4 on a rectangle of 30 by 20."""
    return convert_to_mesh(create_box(length, 40, 5) - repeat_grid(create_through_hole(2), 2, 2, 30, 20))


def create_workshop(directory):
    """Return a Workspace whose vault is indexed and standardised."""
    workspace = Workspace(directory)
    washer, bracket = create_washer(), create_bracket()
    meshes = {
        SMALL_WASHER: Mesh(0.3 * washer.vertices, washer.faces),
        LARGE_WASHER: washer,
        "archive/bracket-a.stl": bracket,
        BRACKET: bracket,
        "brackets/angle.stl": apply_random_pose(bracket, 1),
        "brackets/left hand.stl": apply_random_pose(bracket, 2, -1),
        "electronics/C_0603.stl": create_bar(33),
        "electronics/L_0603.stl": create_bar(33),
        "plates/plate-60.stl": create_plate(60),
        "plates/plate-80.stl": create_plate(80),
    } | {f"pins/pin-{number}.stl": create_bar(200) for number in range(_SUPPLIER_COUNT)}
    for path, mesh in meshes.items():
        write_part(mesh, workspace.vault / path)
    sheet = create_drawing_page(bracket, title="Bracket")
    files = {
        "key.step": create_step_part((90, 25, 12)),
        "frame.step": create_step_assembly("frame", ("key.step", (0, 0, 0)), ("key.step", (0, 50, 0))),
        "machine.step": create_step_assembly("machine", ("frame.step", (0, 0, 0)), ("frame.step", (0, 0, 90))),
        "drive.3mf": create_assembly_file("3mf", wheel=(generate_part("gear", 0), 2), arm=(create_bar(70), 1)),
        BRACKET_DRAWING: encode_pdf(sheet, sheet),
    }
    workspace.run_index(files, metadata=workspace.write_export(*_METADATA), map_root="P:\\cad", workers=1)
    partseek.standardize(workspace.store)
    return workspace


@contextmanager
def serve_in_thread(store, port=0, **settings):
    """Yield the `url` of a service for `store` on loopback, its `port`, and `poll`, which loads the newest snapshot.

    `settings` are fields of ServiceSettings. A thread avoids the start-up time of a process.
    """
    app = create_service_app(SnapshotRepository(store), ServiceSettings(**settings), is_loopback=True)
    app.state.watcher.poll()
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off", timeout_keep_alive=3600))
    with socket.create_server(("127.0.0.1", port)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = listener.getsockname()[1]
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield SimpleNamespace(url=f"http://127.0.0.1:{port}", port=port, poll=app.state.watcher.poll)
        finally:
            server.should_exit = True
            thread.join()
