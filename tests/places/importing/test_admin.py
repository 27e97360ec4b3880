from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from places.importing import jobs
from places.models import ImportJob, Place

IMPORT, EXPORT = "/admin/places/place/import/", "/admin/places/place/export/"


@pytest.fixture(autouse=True)
def jobs_run_at_once(monkeypatch):
    monkeypatch.setattr(jobs, "start", jobs.run)


@pytest.fixture
def upload(admin_client):
    def upload(content, name="places.csv", **fields):
        file = SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())
        return admin_client.post(IMPORT, {"file": file, **fields}, follow=True)

    return upload


@pytest.fixture
def submit(admin_client):
    def submit(page, **fields):
        shown = {field.name: field.initial for field in page.context["form"]}
        return admin_client.post(page.request["PATH_INFO"], shown | fields, follow=True)

    return submit


def test_nothing_changes_until_the_preview_is_confirmed(upload, submit):
    preview = upload("name\n<b>A</b>\n")
    assert "&lt;b&gt;A&lt;/b&gt;" in preview.text
    assert not Place.objects.exists()
    assert "The import is complete" in submit(preview, confirm="1").text
    assert Place.objects.get().source == "places.csv"
    assert not ImportJob.objects.get().path.exists()


def test_the_preview_names_the_category_that_a_place_will_get(upload):
    assert "<td>Restaurant</td>" in upload("name,category\nA,nha hang\n").text


@pytest.fixture
def in_vietnamese(admin_client):
    return lambda page: admin_client.get(page.request["PATH_INFO"], HTTP_ACCEPT_LANGUAGE="vi").text


def test_a_colleague_reads_the_summary_in_their_own_language(upload, submit, in_vietnamese):
    page = submit(upload("name,rating,owner\nA,high,B\n,4,C\n"), column_2="ignore")
    english = ["Skipped (1), no name", "Row 2, rating “high”", "not a rating", "follows your"]
    assert [text for text in english if text not in page.text] == []
    translated = in_vietnamese(page)
    assert [text for text in english if text in translated] == []
    assert "Bỏ qua (1), không có tên" in translated
    assert "Dòng 2, rating “high”" in translated


def test_a_colleague_reads_why_an_import_failed_in_their_own_language(upload, in_vietnamese):
    page = upload("name,city\n,A\n")
    assert "no name: Row 2" in page.text
    assert "không có tên: Dòng 2" in in_vietnamese(page)


def test_a_summary_stored_in_one_language_is_shown_as_it_is(upload, in_vietnamese):
    page = upload("name\nA\n")
    ImportJob.objects.update(result={"remarks": ["A remark."], "problems": [["Why", ["Row 9"]]]})
    assert all(text in in_vietnamese(page) for text in ("A remark.", "Why", "Row 9"))


def test_a_change_of_columns_is_previewed_before_it_is_imported(upload, submit):
    preview = submit(upload("name,owner\nA,B\n"), column_1="ignore", confirm="1")
    assert not Place.objects.exists()
    submit(preview, confirm="1")
    assert Place.objects.get().attributes == {}


def test_staff_are_asked_for_the_name_column_without_talk_of_options(upload, submit):
    page = upload("Nimi\nA\n")
    assert "No column holds" in page.text
    assert "--map" not in page.text
    submit(submit(page, column_0="name"), confirm="1")
    assert Place.objects.get().name == "A"


def test_two_lists_uploaded_under_one_name_stay_apart_and_can_be_updated(upload, submit):
    hanoi = "id,name,address\n1,Chain,North\n2,A,East\n3,B,West\n"
    hue = "id,name,address\n1,Chain,South\n2,C,Hill\n3,D,River\n"
    submit(upload(hanoi), confirm="1")
    preview = upload(hue)
    assert "a new list, “places.csv (2)”" in preview.text
    submit(preview, confirm="1")
    branches = Place.objects.filter(name="Chain").values_list("address", "pk")
    before = dict(branches.all())
    submit(upload(hue.replace("South", "Bridge")), confirm="1")
    submit(upload(hanoi.replace("North", "Lake")), confirm="1")
    assert dict(branches) == {"Lake": before["North"], "Bridge": before["South"]}
    assert Place.objects.count() == 6


def test_a_list_that_staff_name_is_updated_however_much_it_changed(upload, submit):
    submit(upload("id,name,address\n1,Chain,North\n"), confirm="1")
    submit(upload("id,name,address\n1,Chain,South\n", source="places.csv"), confirm="1")
    assert Place.objects.get().address == "South"


def test_another_encoding_can_be_chosen(upload):
    content = "name\nCafé\n".encode("cp1252")
    assert "not UTF-8" in upload(content).text
    assert "Café" in upload(content, encoding="cp1252").text


def test_another_kind_of_file_is_not_kept(upload):
    assert "Cannot import this kind" in upload("x", "places.pdf").text
    assert not ImportJob.objects.exists()


def test_a_job_that_fell_silent_is_shown_as_interrupted(admin_client):
    job = ImportJob.objects.create(file_name="a.csv", language="en")
    ImportJob.objects.update(updated_at=timezone.now() - timedelta(hours=1))
    assert "interrupted" in admin_client.get(f"{IMPORT}{job.pk}/").text


def test_the_catalog_can_be_downloaded(admin_client):
    Place.objects.create(name="Phở")
    response = admin_client.get(EXPORT, {"format": "csv"})
    assert "Phở" in response.text
    assert response["Content-Disposition"].startswith("attachment")


@pytest.mark.parametrize(
    ("rights", "may_import", "may_export"),
    [
        ([], False, False),
        (["view"], False, True),
        (["add"], False, False),
        (["change"], False, True),
        (["add", "change"], True, True),
    ],
)
def test_the_rights_over_places_decide(client, django_user_model, rights, may_import, may_export):
    user = django_user_model.objects.create(username="staff", is_staff=True)
    user.user_permissions.set(
        Permission.objects.filter(codename__in=[f"{r}_place" for r in rights])
    )
    client.force_login(user)
    job = ImportJob.objects.create(file_name="a.csv")
    pages = (IMPORT, f"{IMPORT}{job.pk}/", f"{EXPORT}?format=csv")
    expected = [200 if may else 403 for may in (may_import, may_import, may_export)]
    assert [client.get(page).status_code for page in pages] == expected
