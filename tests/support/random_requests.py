"""Random access scopes and requests, which cover every operation of the query side."""

from partseek_core.utils.errors import InputError
from partseek_query.catalogue.access_rules import RuleVerdict
from partseek_query.catalogue.access_scope import AccessScope
from partseek_query.options import FilterOptions, SearchOptions
from partseek_query.search.assets import export_preview_stl
from partseek_query.search.browsing import browse_parts, describe_snapshot
from partseek_query.search.classification import list_classes
from partseek_query.search.duplicates import find_part_duplicates
from partseek_query.search.searching import search_parts

_CONDITIONS = (
    *("material=steel", "material!=brass", "material=", "description~ack", "mass>10", "mass=5..30", "colour=red"),
    *("length_mm>40", "volume_mm3<20000", "hole_count>0", "hole_diameter=3..9", "status=released", "revision>1"),
)
_TEXTS = (
    *("bracket", "brac", "br", "flange", "zorbux", "motr", "rotor public", "lab", "AB-1007", "B-100", "ab-10", "stl"),
    *("steel zorbix bracket", "brass zorbax unheard flange", "M8x30", "secret"),
)
_SKETCH = [[(0, 0), (2, 0), (2, 1), (0, 1), (0, 0)]]


def create_scope(rng):
    """Return an access scope for the directories and groups of `create_random_catalogue`."""
    grant = rng.choice((("*",), ("*",), ("/public/", "/lab/"), ("/PUBLIC/", "/secret/", "/lab/new/")))
    restriction = rng.choice((("/secret/",), ("old/", "*.step"), ("/lab/", "!/lab/new/"), ("*1*",)))
    verdicts = (RuleVerdict(grant, admits=True), RuleVerdict(restriction, admits=False))
    groups = rng.choice((None, frozenset("*"), frozenset(["*", "design"]), frozenset(["*", "design", "lab"])))
    return AccessScope(verdicts[: rng.choice((0, 1, 2, 2))], groups)


def create_requests(rng, names, texts=_TEXTS, conditions=_CONDITIONS):
    """Return a function of a view for each kind of request, by its description. `names` are paths and part IDs."""

    def draw_filters():
        options = {
            "where": rng.sample(conditions, rng.choice((1, 1, 2))),
            "latest": True,
            "text": rng.choice(texts),
            "kind": rng.choice(("model", "drawing")),
            "size": [rng.choice((30, 60))],
        }
        return {name: value for name, value in options.items() if rng.random() < 0.2} | {"tolerance": 0.5}

    def create_search(sketches=(), **options):
        options = draw_filters() | {"top": rng.choice((3, 100)), "offset": rng.choice((0, 0, 2))} | options
        options["unlike"] = rng.sample(names, rng.random() < 0.2)
        class_count = rng.choice((0, 0, 0, 3))

        def run_search(view):
            classes = [part_class.name for part_class in list_classes(view)[:class_count]]
            return search_parts(view, [], SearchOptions(**options, classes=classes), sketches)

        return f"search {options}, {class_count} classes, {len(sketches)} sketches", run_search

    name, filters = rng.choice(names), draw_filters()
    return dict(
        [
            ("snapshot", describe_snapshot),
            ("classes", list_classes),
            ("facets", lambda view: view.catalogue.count_facets()),
            (f"browse {filters}", lambda view: browse_parts(view, FilterOptions(**filters), 7)),
            (f"duplicates {name}", lambda view: find_part_duplicates(view, name)),
            (f"preview {name}", lambda view: export_preview_stl(view, name)[-50:].hex()),
            *(
                (f"part {name}", lambda view, name=name: view.catalogue.find_part(name))
                for name in rng.sample(names, 4)
            ),
            *(create_search(text=rng.choice(texts)) for _ in range(5)),
            create_search([_SKETCH], fold=rng.random() < 0.5, classify=3),
            create_search([_SKETCH], method="ensemble"),
            create_search(like=[rng.choice(names)]),
            create_search(like=[rng.choice(names)], hole_ids=[0], mates=rng.random() < 0.5),
        ]
    )


def run_request(request, view):
    """Return the response to `request`, or the text of its `InputError`."""
    try:
        return request(view)
    except InputError as error:
        return f"{type(error).__name__}: {error}"


def list_names(catalogue):
    """Return the ways to name each model in the table `catalogue`."""
    names = []
    for row in catalogue.select(["path", "body", "part", "page_count"]).to_pylist():
        if row["part"] and not row["page_count"]:
            body_name = f"{row['path']}#{row['body']}"
            names += (
                [row["part"], row["path"]] if row["body"] is None else [body_name, f"{body_name}#{row['part'][:4]}"]
            )
    return names
