"""A mission or an operation as a file to download, and the schemas of those files."""

from io import BytesIO

from django.http import FileResponse, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from fleet.collection.shelves import kind_named
from fleet.exchange.exports import json_file
from fleet.exchange.formats.mission_schema import mission_schema
from fleet.exchange.formats.operation_schema import operation_schema
from fleet.exchange.views import download, published_schema


@require_safe
def export(request: HttpRequest, kind: str, pk: str) -> FileResponse:
    thing = kind_named(kind).objects.find_visible(request, pk)
    return download(BytesIO(json_file(thing.file)), thing.name, "json")


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return published_schema(mission_schema())


@require_safe
def schema_of_operations(request: HttpRequest) -> HttpResponse:
    return published_schema(operation_schema())
