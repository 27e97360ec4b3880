"""Which list an uploaded file is. Its name is only a hint: many are called places.xlsx."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import count

from places.importing.matching import NEEDED_FIELDS, Fields
from places.importing.records import Record
from places.importing.report import Report
from places.language import StaffText as _
from places.models import Place


def assign_list(records: Sequence[Record], file_name: str, report: Report) -> None:
    """Rows join an earlier list of this name if they mostly agree with it, or else a new one."""
    own = [record.fields for record in records if record.fields["source"] == file_name]
    own = [fields for fields in own if not fields.get("id")]  # Exported rows know their list.
    earlier = _lists_called(file_name)
    if not own or not earlier:
        return
    rows = set(map(_identity, own))
    shares = {
        name: len(rows & places) / min(len(rows), len(places)) for name, places in earlier.items()
    }
    source = max(shares, key=shares.__getitem__)
    if shares[source] > 0.5:
        remark = _("This file updates the list “%(list)s”.")
    else:
        source = next(name for n in count(2) if (name := f"{file_name} ({n})") not in earlier)
        remark = _(
            "An earlier file had this name but other places, so this is a new list, “%(list)s”. "
            "To update the earlier one, upload the file again with “%(file)s” as the name of "
            "the list."
        )
    report.remarks.append(remark % {"list": source, "file": file_name})
    for fields in own:
        fields["source"] = source


def _lists_called(file_name: str) -> dict[str, set[Hashable]]:
    lists = defaultdict(set)
    places = Place.objects.filter(source__startswith=file_name).order_by("source")
    for place in places.values(*NEEDED_FIELDS).iterator():
        if re.fullmatch(r"( \(\d+\))?", place["source"].removeprefix(file_name)):
            lists[place["source"]].add(_identity({**place, **place["edited_fields"]}))
    return lists


def _identity(fields: Fields) -> Hashable:
    elsewhere = [fields.get(part) or None for part in ("latitude", "longitude", "district", "city")]
    return fields["name"].casefold(), fields.get("address", "").casefold() or tuple(elsewhere)
