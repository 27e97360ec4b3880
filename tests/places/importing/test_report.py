from places.importing.report import Note, Report
from places.language import StaffText


def test_rows_are_grouped_by_a_reason_with_named_blanks():
    reasons = [StaffText("over %(most)d") % {"most": most} for most in (5, 9, 5)]
    report = Report(skipped=[Note(f"Row {at}", why) for at, why in enumerate(reasons)])
    assert [wheres for _heading, wheres in report.problems(5)] == [["Row 0", "Row 2"], ["Row 1"]]
