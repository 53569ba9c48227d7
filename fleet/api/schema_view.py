"""Serves the OpenAPI schema, which each process builds and writes out only once."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiYamlRenderer
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request


@cache
def _schema() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


@cache
def _written(kind: str) -> Any:
    renderer: Any = OpenApiJsonRenderer() if kind == "json" else OpenApiYamlRenderer()
    return renderer.render(_schema(), renderer_context={})


class SchemaView(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        renderer = request.accepted_renderer
        headers = {"Content-Disposition": f'inline; filename="Ready Room.{renderer.format}"'}
        content_type = f"{renderer.media_type}; charset=utf-8"
        return HttpResponse(_written(renderer.format), content_type, headers=headers)
