"""The text of a page apart from its title block and its notes, which tells a form or a letter from a drawing."""

import re
from typing import NamedTuple

from partseek_core.drawings.labels import fold_text
from partseek_core.drawings.sheet import Sheet, TextItem
from partseek_core.drawings.title_block import find_labels, rotate_upright

_TITLE_BLOCK_BAND = 0.35  # from the bottom, as a fraction of the page's height
_MIN_TITLE_BLOCK_LABELS = 2  # in that band
# Distances from the previous line of a note, as multiples of the height of a line.
_MAX_NOTE_GAP = 1.5
_MAX_NOTE_INDENT = 5
_MIN_FORM_LINES = 2

_NOTE_START = re.compile(
    r"\d\d?[.)、] ?[^\d\s]|(?:general )?(?:notes?|notas?|hinweise?|anmerkung(?:en)?|remarques?)\b ?(?::|\d|$)"
    r"|unless otherwise|技术要求|注記"
)
_SALUTATION_OR_CLOSING = re.compile(
    r"(?:dear|sehr geehrter?|cher|chere|madame|monsieur|estimad[oa]s?|gentile|egregio|prezad[oa]s?|geachte)\b[ ,].{2}"
    r"|(?:hello|hi|hallo|bonjour)\b.{0,30},$|to whom it may concern|(?:yours )?(?:sincerely|faithfully)\b|yours truly"
    r"|(?:with )?(?:(?:best|kind|warm) )?regards\b|(?:mit )?(?:freundlichen?|besten?|viele) gruss|cordialement"
    r"|veuillez agreer|atentamente|(?:cordiali|distinti) saluti|atenciosamente|met vriendelijke groet|.{0,2}уважением"
    r"|уважаем|尊敬的|此致|拝啓|敬具"
)
_FORM_LINE = re.compile(
    r"[\u2610-\u2612]|\[[ x]?\]|_{5}|(?:\w+ ){2}\w+ ?\?$|^(?:yes ?/ ?no|ja ?/ ?nein|oui ?/ ?non)$"
    r"|^(?:to|from|cc|attn|subject|betreff|objet|asunto) ?:"
    r"|^(?:applicant|employee|supervisor|request[eo]r|originator|inspector|operator|disposition|justification"
    r"|(?:requested|reported|submitted|raised|received|inspected|completed) by|reason for|root cause|date of birth"
    r"|(?:corrective|preventive|containment) actions?|please (?:complete|fill|sign|tick|return)"
    r"|antragsteller|mitarbeiter|begrundung|ursache|massnahmen?|demandeur|solicitante|richiedente)\b|申请人|申請者"
)


class BodyText(NamedTuple):
    """The lines of a page that are neither at the height of its title block nor part of its notes."""

    lines: list[str]  # results of `fold_text`
    has_footer_labels: bool  # whether the labels are at the bottom of the page; those of a form are usually at the top

    @property
    def is_letter(self) -> bool:
        return any(map(_SALUTATION_OR_CLOSING.match, self.lines))

    @property
    def is_form(self) -> bool:
        """Whether several lines have a checkbox, a blank, a question or a label that only forms have."""
        return sum(bool(_FORM_LINE.search(line)) for line in self.lines) >= _MIN_FORM_LINES


def read_body_text(sheet: Sheet) -> BodyText:
    """Return the body text of `sheet`, which may be rotated by a right angle."""
    sheet = rotate_upright(sheet)
    label_tops = [sheet.texts[index].box[1] for index in find_labels(sheet)]
    footer_tops = [top for top in label_tops if top > (1 - _TITLE_BLOCK_BAND) * sheet.size[1]]
    has_footer_labels = len(footer_tops) >= _MIN_TITLE_BLOCK_LABELS
    body_bottom = min(footer_tops) if has_footer_labels else sheet.size[1]
    lines = []
    note: TextItem | None = None  # the last line of the current note
    for item in sorted(sheet.texts, key=lambda item: item.box[1]):
        line = fold_text(item.text).strip()
        is_note = _NOTE_START.match(line) or (note and _is_next_line(note, item))
        if is_note and not _FORM_LINE.search(line) and not _SALUTATION_OR_CLOSING.match(line):
            note = item
        elif item.box[1] < body_bottom:
            lines.append(line)
    return BodyText(lines, has_footer_labels)


def _is_next_line(previous: TextItem, item: TextItem) -> bool:
    left, top, _, bottom = previous.box
    height = bottom - top
    return item.box[1] - bottom <= _MAX_NOTE_GAP * height and abs(item.box[0] - left) <= _MAX_NOTE_INDENT * height
