"""A file's way through the import pages."""

from django.core.files.uploadedfile import SimpleUploadedFile


def preview(desk, content, name="night.csv", **options):
    file = SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)
    address = desk.post("/director/import/", {"file": file}).url
    return desk.post(address, options) if options else desk.get(address)


def save(desk, page, **changes):
    form = page.context["form"]
    fields = {**form.data.dict(), "seen": form.choices(), "save": "", **changes}
    return desk.post(page.request["PATH_INFO"], fields, follow=True)
