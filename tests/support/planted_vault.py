"""A vault with planted duplicates, and with revisions, formats, assemblies, hands and sizes that are not duplicates."""

import partseek
from partseek.datasets.vault import write_part
from partseek_core.utils.table_files import write_csv
from tests.support.assemblies import create_step_part
from tests.support.brep import create_step_assembly
from tests.support.similar_parts import (
    apply_random_pose,
    create_bar,
    create_bracket,
    create_flange,
    create_shaft,
    create_washer,
)

# The part numbers of each group, by rank and with the preferred one first.
PLANTED_GROUPS = [["1002", "1001", "1003"], ["2001", "2002"], ["4001", "4002"], ["distance piece", "spacer"]]

_HEADINGS = ("Path", "Part No.", "Rev", "State", "Material", "Unit cost", "Annual quantity", "Description")
_METADATA = [
    ("brackets/bracket-a.stl", "1001", "A", "Superseded", "S235", "9,00 €", "0", "Bracket"),
    ("brackets/bracket-b.stl", "1001", "B", "Released", "S235", "12,50 €", "1.200", "Bracket"),
    ("exports/bracket-b.obj", "1001", "B", "Released", "S235", "12,50 €", "1.200", "Bracket"),
    ("secret/angle.stl", "1002", "A", "Released", "s235", "10,00 €", "300", "Angle"),
    ("brackets/wider hole.stl", "1003", "A", "In work", "S235", "11,00 €", "500", "<b>Bracket</b>"),
    ("brackets/left hand.stl", "1004", "A", "Released", "S235", "12,50 €", "1.200", "Bracket, left"),
    ("brackets/longer.stl", "1005", "A", "Released", "S235", "13,00 €", "80", "Bracket, long"),
    ("washer.stl", "2001", "A", "Released", "Steel", "0,10 €", "20.000", "Washer"),
    ("=washer().ply", "2002", "A", "Released", "Brass", "0,35 €", "4.000", "Washer"),
    ("washer M12.stl", "2003", "A", "Released", "Steel", "0,12 €", "9.000", "Washer"),
    ("flange-1.stl", "3001", "1", "Released", "S355", "40,00 €", "10", "Flange"),
    ("flange-2.stl", "3001", "2", "Released", "S355", "41,00 €", "10", "Flange"),
    ("like old flange.stl", "3002", "1", "Released", "S355", "45,00 €", "10", "Flange"),
    ("key.step", "4001", "A", "Released", "C45", "1,10 €", "600", "Key"),
    ("feather key.stl", "4002", "A", "Released", "C45", "$1.40", "700", "Key"),
    ("secret/frame.step", "9001", "A", "Released", "", "", "", "Frame"),
    ("key kit.step", "9002", "A", "Released", "", "", "", "Assembly of one key"),
]


def create_planted_store(directory):
    """Write `vault` and `export.csv` into `directory`, index them, and return the store."""
    vault = directory / "vault"
    key = create_bar(90)
    meshes = {
        "brackets/bracket-a.stl": create_bracket(hole=4.2),
        "brackets/bracket-b.stl": create_bracket(),
        "exports/bracket-b.obj": apply_random_pose(create_bracket(side_count=48), 1),
        "secret/angle.stl": apply_random_pose(create_bracket(side_count=64), 2),
        "brackets/wider hole.stl": create_bracket(hole=4.1),
        "brackets/left hand.stl": apply_random_pose(create_bracket(), 3, -1),
        "brackets/longer.stl": create_bracket(length=65),
        "washer.stl": create_washer(),
        "=washer().ply": apply_random_pose(create_washer(48), 4),
        "washer M12.stl": create_washer(bore_radius=5.7),
        "flange-1.stl": create_flange(),
        "flange-2.stl": create_flange(pin_angle=50),
        "like old flange.stl": apply_random_pose(create_flange(), 5),
        "feather key.stl": key,
        # These have no metadata.
        "exports/4001.off": apply_random_pose(key, 6),
        "spacer.stl": create_shaft(30),
        "distance piece.stl": apply_random_pose(create_shaft(30), 7),
        "axle_rev1.stl": create_shaft(100),
        "axle_rev2.stl": create_shaft(100.3),
        "exports/Axle Rev 2 - Copy.obj": apply_random_pose(create_shaft(100.3), 8),
    }
    for path, mesh in meshes.items():
        write_part(mesh, vault / path)
    (vault / "key.step").write_bytes(create_step_part((90, 20, 10)))
    frame = create_step_assembly("frame", ("key.step", (0, 0, 0)), ("key.step", (0, 50, 0)))
    (vault / "secret/frame.step").write_bytes(frame)
    (vault / "key kit.step").write_bytes(create_step_assembly("kit", ("key.step", (5, 0, 0))))
    with (directory / "export.csv").open("w", encoding="utf-8", newline="") as file:
        write_csv(file, [_HEADINGS, *((f"$/Vault/{path}", *fields) for path, *fields in _METADATA)])
    partseek.index(vault, directory / "store", metadata=directory / "export.csv", workers=1)
    return directory / "store"
