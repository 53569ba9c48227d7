from base64 import b64encode
from mimetypes import guess_type
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html

from battles.admin import SharedAdmin
from fleet.collection.designs.models import Design


@admin.register(Design)
class DesignAdmin(SharedAdmin):
    exclude = ["picture"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        fields = super().get_readonly_fields(request, obj)
        return ["inline_picture" if name == "picture" else name for name in fields]

    @admin.display(description="Picture")
    def inline_picture(self, design: Design) -> str:
        """Inline, because an upload has no address that would open for an administrator."""
        if not (pixels := design.picture_bytes()):
            return "None"
        source = f"data:{guess_type(str(design.picture))[0]};base64,{b64encode(pixels).decode()}"
        return format_html('<img src="{}" alt="The uploaded picture" width="240">', source)
