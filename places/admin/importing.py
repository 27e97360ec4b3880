"""The place admin's pages for importing a file and exporting the catalog."""

from io import BytesIO
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from places import exporting
from places.admin.import_forms import ColumnsForm, UploadForm
from places.importing import jobs
from places.models import ImportJob


class ImportExportMixin(admin.ModelAdmin):
    change_list_template = "admin/places/import_links.html"

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("import/", guard(self.upload_view), name="places_import"),
            path("import/<int:job_id>/", guard(self.job_view), name="places_import_job"),
            path("export/", guard(self.export_view), name="places_export"),
            *super().get_urls(),
        ]

    def upload_view(self, request: HttpRequest) -> HttpResponse:
        self._check_may_import(request)
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if form.is_valid():
            job = jobs.upload(form.cleaned_data["file"], form.options(), request.user.pk)
            return redirect("admin:places_import_job", job.pk)
        recent = ImportJob.objects.select_related("uploaded_by").defer("result")[:10]
        return self._page(request, "import_upload", _("Import places"), form=form, recent=recent)

    def job_view(self, request: HttpRequest, job_id: int) -> HttpResponse:
        self._check_may_import(request)
        job = get_object_or_404(ImportJob, pk=job_id)
        jobs.notice_if_dead(job)
        form = ColumnsForm(job.result.get("columns", []), request.POST or None)
        if form.is_valid():
            # What is imported is always what was previewed.
            if form.has_changed():
                jobs.check_again(job, form.changes())
            elif "confirm" in request.POST:
                jobs.confirm(job)
            return redirect(request.path)
        return self._page(request, "import_job", job.file_name, job=job, form=form)

    def export_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if name := request.GET.get("format"):
            try:
                return _download(name)
            except exporting.ExportError as error:
                self.message_user(request, str(error), messages.ERROR)
        return self._page(request, "import_export", _("Export places"))

    def _check_may_import(self, request: HttpRequest) -> None:
        if not (self.has_add_permission(request) and self.has_change_permission(request)):
            raise PermissionDenied

    def _page(self, request: HttpRequest, name: str, title: str, **context: Any) -> HttpResponse:
        context |= self.admin_site.each_context(request) | {"opts": self.opts, "title": title}
        return TemplateResponse(request, f"admin/places/{name}.html", context)


def _download(format_name: str) -> HttpResponse:
    if format_name not in exporting.FORMATS:
        raise Http404
    write, content_type = exporting.FORMATS[format_name]
    write(file := BytesIO())
    disposition = content_disposition_header(True, f"places-{timezone.localdate()}.{format_name}")
    return HttpResponse(file.getvalue(), content_type, headers={"Content-Disposition": disposition})
