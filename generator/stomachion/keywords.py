"""The options as keywords, for editors. `make docs` writes this file from the table of options."""

from typing import TypedDict

Number = int | str | None
Switch = bool | str | None


class _Figure(TypedDict, total=False):
    group: object
    difficulty: object
    seed: object
    ids: object
    without: object
    tz: object
    layout: object
    pieces: object
    depth: Number
    color_by: object
    series: Number
    orientation: Number
    variation: Number


class _Drawing(TypedDict, total=False):
    view: object
    hints: Number
    size: object
    dpi: Number
    refresh: object
    palette: object
    colors: object
    background: object
    line_color: object
    line_width: object
    text_color: object
    text: object
    footer: object
    lang: object
    font: object
    overlay: object
    grid: Switch
    title_size: object
    align: object
    yaw: object
    pitch: object


class _Image(TypedDict, total=False):
    dpr: Number
    crop: Switch
    scheme: object
    steady: Switch


class _Print(TypedDict, total=False):
    ink: object
    icc: object


class _Set(TypedDict, total=False):
    count: Number
    dates: object


class _Sheet(TypedDict, total=False):
    paper: object
    landscape: Switch
    margin: object
    page: Number
    title: object


class _Poster(TypedDict, total=False):
    columns: Number
    rows: Number
    gap: object
    captions: Switch
    words: object
    bleed: object
    crop_marks: Switch


class _Worksheet(TypedDict, total=False):
    set_size: object
    bleed: object
    crop_marks: Switch
    task: object
    per_page: Number
    answers: Switch


class _Calendar(TypedDict, total=False):
    week_start: object
    bleed: object
    crop_marks: Switch
    per_page: Number
    answers: Switch


class _Book(TypedDict, total=False):
    set_size: object
    author: object
    chapters: object
    gutter: object
    cover: Switch
    spine: object
    bleed: object
    per_page: Number
    answers: Switch


class _Cut(TypedDict, total=False):
    page: Number
    set_size: object
    tray: Switch
    clearance: object
    bed: object
    kerf: object
    thickness: object


class PictureOptions(_Figure, _Drawing, _Image, _Print, _Set, _Cut, total=False):
    pass


class PosterOptions(_Figure, _Drawing, _Set, _Sheet, _Poster, _Print, total=False):
    pass


class WorksheetOptions(_Figure, _Drawing, _Set, _Sheet, _Worksheet, _Print, total=False):
    pass


class CalendarOptions(_Figure, _Drawing, _Sheet, _Calendar, _Print, total=False):
    pass


class BookOptions(_Figure, _Drawing, _Set, _Sheet, _Book, _Print, total=False):
    pass


class CutOptions(_Figure, _Drawing, _Cut, total=False):
    pass


class ExportOptions(_Figure, _Drawing, _Image, _Print, _Set, _Cut, total=False):
    pass


class SiteOptions(_Figure, _Drawing, _Image, _Print, total=False):
    pass
