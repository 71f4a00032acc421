"""Vector PDF files for a vault: drawings of meshes, and a document that is not a drawing."""

import cv2
import numpy as np

from partseek_core.geometry.pose import compute_canonical_pose
from partseek_core.rendering.cameras import FRONT_FRAMES, VIEW_MARGIN
from partseek_core.rendering.views import render_views

INVOICE_WORD = "Quokka"  # occurs only in the invoice
_POINTS_PER_MILLIMETRE = 72 / 25.4
_RENDER_SIZE = 384
_VIEW_CENTRES = ((60, 140), (150, 140), (240, 140))  # millimetres from the bottom left of an A4 landscape page
_MAX_VIEW_SPAN = 70  # millimetres


def encode_pdf(*page_streams):
    """Return a PDF with one A4 landscape page for each content stream, whose unit is the millimetre."""
    page_references = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(page_streams)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{page_references}] /Count {len(page_streams)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for stream in page_streams:
        content = f"{_POINTS_PER_MILLIMETRE:f} 0 0 {_POINTS_PER_MILLIMETRE:f} 0 0 cm\n{stream}"
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 842 595] /Contents {len(objects) + 2} 0 R "
            "/Resources << /Font << /F 3 0 R >> >> >>",
            f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        ]
    text = "%PDF-1.4\n"
    offsets = ""
    for number, body in enumerate(objects, start=1):
        offsets += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    trailer = f"trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF\n"
    return f"{text}xref\n0 {size}\n0000000000 65535 f \n{offsets}{trailer}".encode()


def create_drawing_page(mesh, *, title="Part", part_number="", note="Break sharp edges"):
    """Return the content stream of a sheet with the three face views of `mesh`, its extents and a title block."""
    posed = compute_canonical_pose(mesh)
    scale = next(scale for scale in (5, 2, 1, 0.5, 0.2, 0.1) if scale * posed.size.max() <= _MAX_VIEW_SPAN)
    commands = ["0.25 w 10 10 277 190 re S", _draw_text(note, 20, 20)]
    cells = {"TITLE": title, "PART NO.": part_number, "MATERIAL": "Brass", "REV": "A", "DRAWN BY": "Ada"}
    for row, (label, value) in enumerate(cells.items()):
        bottom = 10 + 10 * row
        commands += [f"217 {bottom} 70 10 re S", _draw_text(label, 218, bottom + 7.3, 2.2)]
        commands.append(_draw_text(value, 230, bottom + 1.5, 4))

    commands.append("0.5 w")
    images = render_views(posed.mesh, FRONT_FRAMES[:3], size=_RENDER_SIZE).lines
    for axis, (x, y) in enumerate(_VIEW_CENTRES):
        millimetres_per_pixel = scale * np.delete(posed.size, axis).max() / (_RENDER_SIZE * (1 - 2 * VIEW_MARGIN))
        for contour in cv2.findContours(images[axis].view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            pixels = cv2.approxPolyDP(contour, 0.8, closed=True)[:, 0] - _RENDER_SIZE / 2
            first, *others = (f"{u:.2f} {v:.2f}" for u, v in pixels * [1, -1] * millimetres_per_pixel + [x, y])
            commands.append(" ".join([f"{first} m", *(f"{point} l" for point in others), "s"]))
        commands.append(_draw_text(f"{posed.size[axis]:.2f}", x, y - _MAX_VIEW_SPAN / 2 - 10))
    return "\n".join(commands)


def create_invoice_page():
    """Return the content stream of a page that is not a drawing."""
    lines = [f"Bill to: {INVOICE_WORD} Engineering", "12 brackets at USD 4.50", "Amount due: USD 54.00"]
    texts = [_draw_text(line, 20, 160 - 10 * index) for index, line in enumerate(lines)]
    return "\n".join([_draw_text("Invoice", 20, 185, 9), *texts])


def _draw_text(text, x, y, height=3.5):
    return f"BT /F {height} Tf {x} {y} Td ({text}) Tj ET"
