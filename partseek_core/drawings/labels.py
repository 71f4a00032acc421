"""The labels of title blocks, in the common languages of drawings."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

# The alternatives for each field are separated by "|". Case, accents, spaces and punctuation are ignored. The languages
# are English, German, French, Spanish, Catalan, Italian, Portuguese, Dutch, Swedish, Polish, Czech, Russian, Chinese,
# Japanese and Korean.
_LABELS = {
    "part_number": "part number|part no|part nr|part num|part #|p/n|part id|article number|article no|item code"
    "|sachnummer|sachnr|teilenummer|teilenr|artikelnummer|artikelnr|art nr|identnummer|identnr|materialnummer"
    "|référence|numéro de pièce|n° de pièce|n° pièce|referencia|número de pieza|nº de pieza|código|codice"
    "|codice articolo|onderdeelnummer|numer części|обозначение|零件号|零件编号|物料编码|物料号|料号|料號|代号|图样代号"
    "|品番|部品番号|품번",
    "drawing_number": "drawing number|drawing no|drawing nr|drawing #|dwg no|dwg number|dwg nr|dwg #|drg no"
    "|document number|document no|doc no|identification number|zeichnungsnummer|zeichnungsnr|zeichnung nr|zeichn nr"
    "|zeichnungsname|dokumentnummer|dokumentennummer|numéro de plan|n° de plan|n° plan|plan n°|numéro de dessin"
    "|nº de dibujo|nº de plano|nº plano|plano nº|número de plano|n disegno|disegno n|numero disegno|desenho nº"
    "|nº do desenho|tekeningnummer|tekening nr|ritningsnummer|ritn nr|nr rysunku|numer rysunku|číslo výkresu"
    "|图号|圖號|图纸编号|図番|図面番号|도번|도면번호",
    "description": "title|drawing title|dwg title|part name|description|part description|benennung|bezeichnung|titel"
    "|titre|désignation|título|denominación|descripción|pieza|peça|titolo|denominazione|descrizione|descrição"
    "|benaming|omschrijving|benämning|nazwa części|tytuł|název|наименование|名称|名稱|图名|圖名|零件名称|图样名称|品名"
    "|図名|部品名|품명|도명",
    "material": "material|materials|matl|werkstoff|matière|matériau|materiale|materiaal|materiał|материал|材料|材质"
    "|材質|재질",
    "revision": "revision|rev|rev no|rev nr|revision no|issue|version|änderung|änderungsindex|änd|index|indice"
    "|revisión|versió plànol|revisione|revisão|revisie|rewizja|изм|版本|版次|版本号|改訂|版数|개정",
    "finish": "finish|surface finish|surface treatment|coating|oberfläche|oberflächenbehandlung|finition"
    "|traitement de surface|acabado|recobriment|finitura|acabamento|afwerking|ytbehandling|покрытие|表面处理|表面處理"
    "|表面処理|표면처리",
    "scale": "scale|maßstab|échelle|escala|scala|schaal|skala|podziałka|měřítko|масштаб|比例|尺度|縮尺|척도",
    "unit": "unit|units|einheit|unité|unités|unidad|unidades|unità|eenheid|enhet|单位|單位|単位|단위",
    # The rest are not extracted. They are never values, and they show that a table is a title block.
    "name": "name|nom|nombre|nome|naam|namn|nazwa",  # of the part or of a person
    "author": "drawn|drawn by|drn|dwn|designed|designed by|designer|created by|made by|author|gezeichnet|gez|bearb"
    "|bearbeiter|erstellt durch|erstellt von|dessiné|dessiné par|auteur|dibujado|dibuj|dibuixat|dissenyat|disegnato"
    "|desenhado|getekend|ritad|rysował|kreslil|разраб|设计|設計|制图|製図|绘图|설계|제도",
    "checker": "checked|checked by|chk'd|geprüft|gepr|vérifié|vérifié par|vérif|comprobado|revisado|comprovat"
    "|controllato|verificado|gecontroleerd|granskad|sprawdził|пров|审核|校对|校核|検図|검도",
    "approver": "approved|approved by|approvals|appv'd|eng appr|mfg appr|issued|genehmigt|genehmigt von|freigegeben"
    "|approuvé|approuvé par|aprobado|aprob|aprovat|approvato|aprovado|goedgekeurd|godkänd|zatwierdził|schválil|утв"
    "|批准|核准|承認|승인",
    "sheet": "sheet|sheet no|blatt|feuille|folio|hoja|hoja / total|foglio|folha|blad|arkusz|лист|листов|页码|张次",
    "weight": "weight|mass|gewicht|masse|poids|peso|massa|vikt|masa|hmotnost|масса|重量|质量|質量|중량",
    "tolerance": "tolerance|tolerances|general tolerance|general tolerances|toleranzen|allgemeintoleranzen"
    "|tolérances générales|tolerancias|toleràncies|tolleranze|tolerâncias|toleranties|公差|未注公差|普通公差|일반공차",
    "projection": "projection|first angle projection|third angle projection|projektion|proyección|proiezione|投影法",
    "size": "size|format|formato|format de full|图幅",
    "date": "date|date of issue|last edited|datum|ausgabedatum|fecha|data|дата|日期|日付|일자",
    "item": "item|item no|item number|find no|pos|pos nr|repère|rep|marca|elemento|поз|序号|項次|照合",
    "other": "qty|quantity|quant|menge|anzahl|stück|cantidad|qté|数量|signature|sign|signatur|firma|zone"
    "|project|comments|notes|cage code|next assy|used on|do not scale drawing|zeichnung nicht skalieren|阶段标记",
}
_MAX_LABEL_LENGTH = 40  # characters
_MAX_LABEL_WORDS = 4
_ASIAN_TEXT = re.compile(r"([\u2e80-\ud7ff]+)")
_SEPARATOR = re.compile(r"[:\uff1a]")


class Label(NamedTuple):
    """A label at the start of a line of text."""

    field: str
    value: str  # the rest of the line, which may be empty
    is_delimited: bool = True  # False if no colon separates the label from `value`, which may then be any prose


def fold_text(text: str) -> str:
    """Return `text` in lower case and without accents."""
    decomposed = unicodedata.normalize("NFKD", text.casefold().replace("°", "º"))
    return "".join(character for character in decomposed if not unicodedata.combining(character))


@lru_cache(maxsize=4096)  # each line of a sheet is tested several times, and most recur on other sheets
def _compute_key(text: str) -> str:
    return "".join(character for character in fold_text(text) if character.isalnum() or character == "#")


_FIELDS_BY_KEY = {_compute_key(label): field for field, labels in _LABELS.items() for label in labels.split("|")}


def find_field(label: str) -> str | None:
    """Return the field that `label` denotes. It may be an attribute's tag, or bilingual as in "Maßstab / Scale"."""
    if len(label) > _MAX_LABEL_LENGTH:
        return None
    for parts in ([label], _ASIAN_TEXT.split(label), label.split("/")):
        fields = {_FIELDS_BY_KEY.get(key) for key in map(_compute_key, parts) if key}
        if len(fields) == 1 and None not in fields:
            return fields.pop()
    return None


def parse_label(text: str) -> Label | None:
    """Return the label with which the line `text` starts, if there is one."""
    head, *rest = _SEPARATOR.split(text, maxsplit=1)
    if field := find_field(head):
        return Label(field, "".join(rest).strip())
    words = text.split(maxsplit=_MAX_LABEL_WORDS)
    for word_count in range(len(words) - 1, 0, -1):
        if field := find_field(" ".join(words[:word_count])):
            return Label(field, " ".join(words[word_count:]), is_delimited=False)
    return None
