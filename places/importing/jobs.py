"""Imports begun in the admin. Each runs in a process of its own, which leaves the server's
interpreter and memory to the chat."""

import os
import subprocess
import sys
import time
from datetime import timedelta
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import connection, transaction
from django.utils import timezone, translation

from places.importing import ImportFileError, Options, Progress, Report, import_file
from places.importing.columns import ColumnError
from places.importing.options import Choices
from places.language import AnyText, in_language
from places.language import StaffText as _
from places.models import ImportJob

Status = ImportJob.Status

KEPT_FOR = timedelta(days=7)
_SILENT_FOR = timedelta(minutes=15)  # longer than the opening of the largest file takes
_SECONDS_BETWEEN_REPORTS = 1
_EXAMPLES = 50


def upload(file: UploadedFile, options: Options, user_id: int | None) -> ImportJob:
    """Keeps the file and begins to check it."""
    for old in ImportJob.objects.filter(updated_at__lt=timezone.now() - KEPT_FOR):
        old.path.unlink(missing_ok=True)
        old.delete()
    job = ImportJob.objects.create(
        file_name=str(file.name),
        uploaded_by_id=user_id,
        language=translation.get_language() or "en",
        options=options._replace(uploaded_as="" if options.source else str(file.name))._asdict(),
    )
    job.path.parent.mkdir(exist_ok=True)
    with job.path.open("wb") as copy:
        copy.writelines(file.chunks())
    start(job)
    return job


def check_again(job: ImportJob, changed: Choices) -> None:
    columns = {column for _field, column in changed}
    earlier = [choice for choice in job.options["columns"] if choice[1] not in columns]
    options = job.options | {"columns": [*changed, *earlier]}
    _advance(job, [Status.CHECKED, Status.FAILED], status=Status.CHECKING, options=options)


def confirm(job: ImportJob) -> None:
    _advance(job, [Status.CHECKED], status=Status.IMPORTING)


def notice_if_dead(job: ImportJob) -> None:
    """For a process that ended together with the server that was watching it."""
    if job.status in ImportJob.RUNNING and job.updated_at < timezone.now() - _SILENT_FOR:
        _fail_if_unchanged(job)
        job.refresh_from_db()


def start(job: ImportJob) -> None:
    transaction.on_commit(Thread(target=_run_in_a_process, args=[job], daemon=True).start)


def run(job: ImportJob) -> None:
    is_check = job.status == Status.CHECKING
    options = Options(**job.options)._replace(dry_run=is_check)
    with translation.override(job.language):
        try:
            report = import_file(job.path, options, _JobProgress(job))
        except ImportFileError as error:
            uses = error.uses if isinstance(error, ColumnError) else []
            _save(job, status=Status.FAILED, result=_failure(error.cause) | {"columns": uses})
            return
    if is_check and job.options["columns"]:
        report.remarks.append(_("The preview follows your choice of columns."))
    _save(job, status=Status.CHECKED if is_check else Status.IMPORTED, result=_summary(report))
    if not is_check:
        job.path.unlink(missing_ok=True)


def _summary(report: Report) -> dict[str, Any]:
    texts = {}
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            remarks, problems = map(str, report.remarks), report.problems(_EXAMPLES)
            texts[code] = {"remarks": list(remarks), "problems": list(problems)}
    shown = ("created", "updated", "unchanged", "columns", "preview")
    result = {name: getattr(report, name) for name in shown}
    return result | {"skipped": len(report.skipped), "texts": texts}


def _failure(cause: AnyText) -> dict[str, Any]:
    return {"texts": {code: {"error": in_language(cause, code)} for code, _n in settings.LANGUAGES}}


class _JobProgress(Progress):
    def __init__(self, job: ImportJob) -> None:
        self._job, self._step, self._next_at = job, "", 0.0

    def update(self, step: str, done: int = 0, total: int = 0) -> None:
        if step != self._step or time.monotonic() > self._next_at:
            self._step, self._next_at = step, time.monotonic() + _SECONDS_BETWEEN_REPORTS
            _save(self._job, step=step, percent=100 * done // total if total else None)


def _advance(job: ImportJob, only_from: list[Status], **fields: Any) -> None:
    """Of two clicks on one button, only the first finds the job where it was."""
    unchanged = ImportJob.objects.filter(pk=job.pk, status__in=only_from)
    if unchanged.update(step="", percent=None, updated_at=timezone.now(), **fields):
        job.refresh_from_db()
        start(job)


def _run_in_a_process(job: ImportJob) -> None:
    command = [sys.executable, "-m", "django", "run_import_job", str(job.pk)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    try:
        if subprocess.run(command, env=environment, stdin=subprocess.DEVNULL).returncode:
            _fail_if_unchanged(job)
    finally:
        connection.close()


def _fail_if_unchanged(job: ImportJob) -> None:
    error = _("The import was interrupted. It is safe to upload the file again.")
    unchanged = ImportJob.objects.filter(pk=job.pk, status=job.status)
    unchanged.update(status=Status.FAILED, result=_failure(error))


def _save(job: ImportJob, **fields: Any) -> None:
    ImportJob.objects.filter(pk=job.pk).update(updated_at=timezone.now(), **fields)
